openapi: 3.1.0
info:
  title: Ratebook
  description: Foreign exchange rates, live and past.
  version: "1.0"
paths:
  /convert:
    get:
      operationId: convert
      summary: Convert an amount
      parameters:
        - {name: source_currency, in: query, schema: {type: string}}
        - {name: target_currency, in: query, schema: {type: string}}
        - {name: amount, in: query, schema: {type: number}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                properties:
                  amount: {type: number}
                  rate: {type: number}
  /rates:
    get:
      operationId: listRates
      summary: Exchange rates on a date
      parameters:
        - {name: base_currency, in: query, schema: {type: string}}
        - {name: date, in: query, schema: {type: string}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                properties:
                  rates:
                    type: array
                    items:
                      properties:
                        currency: {type: string}
                        rate: {type: number}
