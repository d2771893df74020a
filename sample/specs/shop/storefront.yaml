openapi: 3.1.0
info:
  title: Storefront
  description: A catalogue and a checkout for small retailers.
  version: "1.0"
paths:
  /products:
    get:
      operationId: findProducts
      summary: Search products
      parameters:
        - {name: keyword, in: query, schema: {type: string}}
        - {name: limit, in: query, schema: {type: integer}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                properties:
                  products:
                    type: array
                    items:
                      properties:
                        sku: {type: string}
                        title: {type: string}
                        price: {type: number}
  /orders:
    post:
      operationId: createOrder
      summary: Place an order
      requestBody:
        content:
          application/json:
            schema:
              properties:
                sku: {type: string}
                quantity: {type: integer}
                shipping_address: {type: string}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                properties:
                  order_id: {type: string}
                  total: {type: number}
