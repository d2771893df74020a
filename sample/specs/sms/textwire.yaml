openapi: 3.1.0
info:
  title: Textwire
  description: SMS for applications.
  version: "1.0"
paths:
  /messages:
    post:
      operationId: sendMessage
      summary: Send an SMS
      requestBody:
        content:
          application/json:
            schema:
              properties:
                phone_number: {type: string}
                text: {type: string}
                sender: {type: string}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                properties:
                  message_id: {type: string}
                  price: {type: number}
  /messages/{message_id}:
    get:
      operationId: messageStatus
      summary: Delivery status of a message
      parameters:
        - {name: message_id, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                properties:
                  status: {type: string}
                  delivered_at: {type: string}
