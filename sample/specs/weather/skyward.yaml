openapi: 3.1.0
info:
  title: Skyward
  description: Conditions and daily outlooks anywhere.
  version: "1.0"
paths:
  /forecast:
    get:
      operationId: dailyForecast
      summary: Daily forecast
      parameters:
        - {name: city, in: query, schema: {type: string}}
        - {name: country, in: query, schema: {type: string}}
        - {name: days, in: query, schema: {type: integer}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                properties:
                  forecast:
                    type: array
                    items:
                      properties:
                        date: {type: string}
                        temperature_min: {type: number}
                        temperature_max: {type: number}
                        rain: {type: number}
  /current:
    get:
      operationId: currentWeather
      summary: Current conditions
      parameters:
        - {name: city, in: query, schema: {type: string}}
        - {name: country, in: query, schema: {type: string}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                properties:
                  temperature: {type: number}
                  wind_speed: {type: number}
                  pressure: {type: integer}
