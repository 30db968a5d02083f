openapi: 3.1.0
info:
  title: gridsolve
  version: 0.2.0
  summary: Solves three grid problems at up to 1000x1000 within 3 seconds.
  description: |
    Post a grid and get its solution, with a lower bound that says how far the solution is proven.

    Cells are `[row, col]`, counted from 0 at the top left. Neighbours share a side. A grid has
    1 to 1000 rows and 1 to 1000 columns.

    The body's first character picks its form, whatever `Content-Type` says: `{` starts a JSON
    object, `[` the grid alone as JSON, and anything else is text, as a judge writes it or a
    spreadsheet saves it. Options go in the JSON object or the query string; the object wins.

    Every well-formed grid gets status 200, solvable or not, and the same request gets the same
    body unless its status is `feasible`. Errors are RFC 9457 problem details. Replies may gain
    members in later releases.

    Every route answers CORS preflights, and every `GET` route answers `HEAD`.
servers:
  - url: /
    description: The service that serves this document.
security: []
tags:
  - name: solve
    description: The three problems.
  - name: generate
    description: Random grids that are ready to post back and always solvable.
  - name: operate
    description: Probes, metrics and documents.

paths:
  /lights:
    post:
      operationId: solveLights
      tags: [solve]
      summary: The fewest lamps that reproduce a brightness map
      description: |
        A lamp of brightness c, on an open cell, gives c - d to an open cell d steps away,
        walking around walls. A cell shows the most that any lamp gives it, or 0. The answer is
        exact at every size.
      parameters:
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/Solution"
        - $ref: "#/components/parameters/Format"
        - $ref: "#/components/parameters/Echo"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - $ref: "#/components/schemas/LightsRequest"
                - $ref: "#/components/schemas/LightsGrid"
            examples:
              solved:
                summary: Light that bends around a wall
                value: { grid: [[3, 2, 1], [2, -1, 2], [1, 2, 3]] }
              infeasible:
                summary: A map that no lamps can make
                value: { grid: [[1, 1], [1, 3]] }
          text/plain:
            schema:
              $ref: "#/components/schemas/TextGrid"
            examples:
              solved:
                summary: The judge's format
                value: "3 3\n3 2 1\n2 -1 2\n1 2 3\n"
      responses:
        "200":
          description: The lamps, or the two cells that rule out any.
          headers:
            Solver-Status: { $ref: "#/components/headers/SolverStatus" }
            Server-Timing: { $ref: "#/components/headers/ServerTiming" }
            X-Request-Id: { $ref: "#/components/headers/RequestId" }
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/LightsSolution"
                  - $ref: "#/components/schemas/Infeasible"
              examples:
                solved:
                  value:
                    status: optimal
                    answer: 2
                    lower_bound: 2
                    rows: 3
                    cols: 3
                    lamps: [[0, 0, 3], [2, 2, 3]]
                infeasible:
                  value:
                    status: infeasible
                    answer: -1
                    rows: 2
                    cols: 2
                    reason: The open neighbours [0, 1] and [1, 1] show 1 and 3, but light fades by only 1 a step.
                    conflict: [[0, 1], [1, 1]]
            text/plain:
              schema: { $ref: "#/components/schemas/TextReply" }
            image/png:
              schema: { $ref: "#/components/schemas/Picture" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "503": { $ref: "#/components/responses/Overloaded" }

  /toggle:
    post:
      operationId: solveToggle
      tags: [solve]
      summary: The fewest presses that clear a Lights Out board
      description: |
        A press flips a cell and its neighbours. Boards whose `nullity` is at most 32 are always
        proven within the default time limit; that covers 887 of the 1000 square sizes. Most boards
        up to a nullity of 56 are proven too.
      parameters:
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/Solution"
        - $ref: "#/components/parameters/Format"
        - $ref: "#/components/parameters/Echo"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - $ref: "#/components/schemas/ToggleRequest"
                - $ref: "#/components/schemas/ToggleGrid"
            examples:
              solved:
                summary: Two corners pressed
                value: { grid: [[1, 1, 0], [1, 0, 1], [0, 1, 1]] }
              infeasible:
                summary: A board that cannot be cleared
                value: { grid: ["O#"] }
          text/plain:
            schema:
              $ref: "#/components/schemas/TextGrid"
            examples:
              solved:
                summary: The judge's format
                value: "OO#\nO#O\n#OO\n"
      responses:
        "200":
          description: The presses, or the cells that rule out any.
          headers:
            Solver-Status: { $ref: "#/components/headers/SolverStatus" }
            Server-Timing: { $ref: "#/components/headers/ServerTiming" }
            X-Request-Id: { $ref: "#/components/headers/RequestId" }
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/ToggleSolution"
                  - $ref: "#/components/schemas/ToggleInfeasible"
              examples:
                solved:
                  value:
                    status: optimal
                    answer: 2
                    lower_bound: 2
                    rows: 3
                    cols: 3
                    nullity: 0
                    presses: [[0, 0], [2, 2]]
                infeasible:
                  value:
                    status: infeasible
                    answer: -1
                    rows: 1
                    cols: 2
                    nullity: 1
                    reason: Every press flips an even number of the 2 conflict cells, but an odd number of them (1) is on.
                    conflict: [[0, 0], [0, 1]]
            text/plain:
              schema: { $ref: "#/components/schemas/TextReply" }
            image/png:
              schema: { $ref: "#/components/schemas/Picture" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "503": { $ref: "#/components/responses/Overloaded" }

  /cctv:
    post:
      operationId: solveCctv
      tags: [solve]
      summary: The camera facings that leave the fewest blind cells
      description: |
        A camera turns in steps of 90 degrees and sees along its row and column, past other
        cameras, up to a wall. The answer counts the empty cells that no camera sees. Every plan
        has one.
      parameters:
        - $ref: "#/components/parameters/TimeLimit"
        - $ref: "#/components/parameters/Solution"
        - $ref: "#/components/parameters/Format"
        - $ref: "#/components/parameters/Echo"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - $ref: "#/components/schemas/CctvRequest"
                - $ref: "#/components/schemas/CctvGrid"
            examples:
              solved:
                summary: Two cameras and a wall
                value: { grid: [[3, 0, 0, 0], [0, 0, 6, 0], [0, 0, 0, 1]] }
          text/plain:
            schema:
              $ref: "#/components/schemas/TextGrid"
            examples:
              solved:
                summary: A spreadsheet's export
                value: "3,0,0,0\r\n0,0,6,0\r\n0,0,0,1\r\n"
      responses:
        "200":
          description: A facing for every camera.
          headers:
            Solver-Status: { $ref: "#/components/headers/SolverStatus" }
            Server-Timing: { $ref: "#/components/headers/ServerTiming" }
            X-Request-Id: { $ref: "#/components/headers/RequestId" }
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CctvSolution"
              examples:
                solved:
                  value:
                    status: optimal
                    answer: 2
                    lower_bound: 2
                    rows: 3
                    cols: 4
                    cameras: [[0, 0, ES], [2, 3, W]]
            text/plain:
              schema: { $ref: "#/components/schemas/TextReply" }
            image/png:
              schema: { $ref: "#/components/schemas/Picture" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "503": { $ref: "#/components/responses/Overloaded" }

  /lights/random:
    get:
      operationId: randomLights
      tags: [generate]
      summary: A brightness map made by random lamps among random walls
      parameters:
        - $ref: "#/components/parameters/Rows"
        - $ref: "#/components/parameters/Cols"
        - $ref: "#/components/parameters/Seed"
        - $ref: "#/components/parameters/Walls"
        - name: lamps
          in: query
          description: The chance that an open cell holds a lamp.
          schema: { type: number, minimum: 0, maximum: 1, default: 0.04 }
        - name: brightness
          in: query
          description: The brightest lamp. Each lamp has from half of this to all of it.
          schema: { type: integer, minimum: 1, maximum: 10000, default: 9 }
      responses:
        "200": { $ref: "#/components/responses/RandomGrid" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "503": { $ref: "#/components/responses/Overloaded" }

  /toggle/random:
    get:
      operationId: randomToggle
      tags: [generate]
      summary: A dark board scrambled by random presses
      parameters:
        - $ref: "#/components/parameters/Rows"
        - $ref: "#/components/parameters/Cols"
        - $ref: "#/components/parameters/Seed"
        - name: presses
          in: query
          description: The chance that a cell is pressed.
          schema: { type: number, minimum: 0, maximum: 1, default: 0.5 }
      responses:
        "200": { $ref: "#/components/responses/RandomGrid" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "503": { $ref: "#/components/responses/Overloaded" }

  /cctv/random:
    get:
      operationId: randomCctv
      tags: [generate]
      summary: A floor plan with random walls and cameras
      parameters:
        - $ref: "#/components/parameters/Rows"
        - $ref: "#/components/parameters/Cols"
        - $ref: "#/components/parameters/Seed"
        - $ref: "#/components/parameters/Walls"
        - name: cameras
          in: query
          description: The chance that a cell without a wall holds a camera.
          schema: { type: number, minimum: 0, maximum: 1, default: 0.05 }
      responses:
        "200": { $ref: "#/components/responses/RandomGrid" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "503": { $ref: "#/components/responses/Overloaded" }

  /healthz:
    get:
      operationId: health
      tags: [operate]
      summary: Whether the service is alive
      responses:
        "200": { $ref: "#/components/responses/Ok" }
        "400": { $ref: "#/components/responses/BadRequest" }

  /readyz:
    get:
      operationId: readiness
      tags: [operate]
      summary: Whether the service takes work
      description: Status 503 from the moment that the service is told to stop.
      responses:
        "200": { $ref: "#/components/responses/Ok" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "503": { $ref: "#/components/responses/Overloaded" }

  /metrics:
    get:
      operationId: metrics
      tags: [operate]
      summary: Metrics for Prometheus
      responses:
        "200":
          description: The Prometheus text format. Names start with `gridsolve_`.
          content:
            text/plain:
              schema: { type: string }
        "400": { $ref: "#/components/responses/BadRequest" }

  /openapi.yaml:
    get:
      operationId: contract
      tags: [operate]
      summary: This document
      responses:
        "200":
          description: OpenAPI 3.1.
          content:
            application/yaml:
              schema: { type: string }
        "400": { $ref: "#/components/responses/BadRequest" }

  /openapi.json:
    get:
      operationId: contractAsJson
      tags: [operate]
      summary: This document as JSON
      responses:
        "200":
          description: OpenAPI 3.1.
          content:
            application/json:
              schema: { type: object }
        "400": { $ref: "#/components/responses/BadRequest" }

  /:
    get:
      operationId: playground
      tags: [operate]
      summary: The playground
      responses:
        "200":
          description: A page to edit grids and see them solved.
          content:
            text/html:
              schema: { type: string }
        "400": { $ref: "#/components/responses/BadRequest" }

components:
  parameters:
    TimeLimit:
      name: time_limit_ms
      in: query
      schema: { $ref: "#/components/schemas/TimeLimit" }
    Solution:
      name: solution
      in: query
      schema: { $ref: "#/components/schemas/WithSolution" }
    Format:
      name: format
      in: query
      schema: { $ref: "#/components/schemas/Format" }
    Echo:
      name: echo
      in: query
      schema: { $ref: "#/components/schemas/Echo" }
    Rows:
      name: rows
      in: query
      description: The number of rows. If left out, the same as `cols`, or else 10.
      schema: { $ref: "#/components/schemas/Side" }
    Cols:
      name: cols
      in: query
      description: The number of columns. If left out, the same as `rows`, or else 10.
      schema: { $ref: "#/components/schemas/Side" }
    Seed:
      name: seed
      in: query
      description: |
        The same seed and parameters give the same grid on every machine. If left out, the
        service picks one and names it in `Grid-Seed`.
      schema: { type: integer, minimum: 0, maximum: 9007199254740991 }
    Walls:
      name: walls
      in: query
      description: The chance that a cell is a wall.
      schema: { type: number, minimum: 0, maximum: 1, default: 0.1 }

  headers:
    SolverStatus:
      description: The reply's `status`, in every format.
      required: true
      schema: { type: string, enum: [optimal, feasible, infeasible] }
    ServerTiming:
      description: The milliseconds spent in `queue`, `decode`, `solve` and `encode`.
      required: true
      schema: { type: string }
    RequestId:
      description: |
        Names the request in the service's log. It is the client's own `X-Request-Id`, if that has
        1 to 64 letters, digits, dots, dashes and underscores.
      required: true
      schema: { type: string }

  responses:
    Ok:
      description: Yes.
      content:
        application/json:
          schema:
            type: object
            required: [status]
            properties:
              status: { type: string, const: ok }
    RandomGrid:
      description: A request body for the matching endpoint.
      headers:
        Grid-Seed:
          description: The seed that gives this grid.
          required: true
          schema: { type: integer }
        Server-Timing: { $ref: "#/components/headers/ServerTiming" }
        X-Request-Id: { $ref: "#/components/headers/RequestId" }
      content:
        application/json:
          schema:
            type: object
            required: [grid]
            properties:
              grid: { $ref: "#/components/schemas/PlainGrid" }
    BadRequest:
      description: |
        `malformed_body`: empty, not UTF-8, or neither JSON nor a text grid. `invalid_grid`:
        missing, empty, ragged, a cell of the wrong kind or range, or counts that do not match.
        `invalid_option`: unknown, repeated or out of range. `malformed_request`: conflicting
        length headers, an unknown transfer coding, a bad header name or no `Host`.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    TooLarge:
      description: |
        `grid_too_large`: over 1000 rows or columns. `body_too_large`: over 32 MiB, or over
        64 KiB of JSON outside the grid.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    Overloaded:
      description: "`overloaded`: no room, no start within the time cap, or shutting down."
      headers:
        Retry-After:
          description: The seconds to wait before trying again.
          required: true
          schema: { type: integer }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }

  schemas:
    TimeLimit:
      type: integer
      minimum: 1
      description: |
        Milliseconds from the body's last byte to the reply's first. The default and the most is
        the server's cap, 3000 unless configured. A limit too short for a first valid answer
        still gets that answer.
    WithSolution:
      type: boolean
      description: False leaves out the list of lamps, presses or cameras. The default is true.
    Format:
      type: string
      enum: [json, answer, text, png]
      description: |
        `json` is the default. `answer` is the judge's output, one line. `text` is a picture for
        a terminal and `png` an image.
    Echo:
      type: boolean
      description: True adds `grid` to a JSON reply, to show how a file was read. The default is false.
    PlainGrid:
      type: array
      description: A grid as rows of integers. A solve's reply has it only with `echo`.
      items: { type: array, items: { type: integer } }
    Side:
      type: integer
      minimum: 1
      maximum: 1000
    Index:
      type: integer
      minimum: 0
      maximum: 999
    Cell:
      type: array
      description: "`[row, col]`"
      prefixItems:
        - $ref: "#/components/schemas/Index"
        - $ref: "#/components/schemas/Index"
      minItems: 2
      maxItems: 2
    TextGrid:
      type: string
      description: |
        Numbers separated by spaces, tabs, commas or semicolons. If the first line holds exactly
        two numbers, or is the only line, it starts with the row and column counts. Otherwise
        each line is a row. `/toggle` also takes lines of `O` (on) and `#` (off).
    TextReply:
      type: string
      description: The reply to `format=answer` or `format=text`.
    Picture:
      type: string
      format: binary
      contentMediaType: image/png
      description: The reply to `format=png`.

    LightsGrid:
      type: array
      description: Rows of equal length. A cell is -1 (wall) or a brightness.
      minItems: 1
      maxItems: 1000
      items:
        type: array
        minItems: 1
        maxItems: 1000
        items: { type: integer, minimum: -1, maximum: 10000 }
    ToggleGrid:
      type: array
      description: |
        Rows of equal length. A cell is 1 or true (on), or 0 or false (off). A row may also be a
        string of `O` (on) and `#` (off).
      minItems: 1
      maxItems: 1000
      items:
        oneOf:
          - type: array
            minItems: 1
            maxItems: 1000
            items:
              oneOf:
                - { type: integer, minimum: 0, maximum: 1 }
                - { type: boolean }
          - { type: string, pattern: "^[Oo#]{1,1000}$" }
    CctvGrid:
      type: array
      description: |
        Rows of equal length. A cell is 0 (empty), 6 (wall) or a camera that sees one way (1), two
        opposite ways (2), two ways at a right angle (3), three ways (4) or all four (5).
      minItems: 1
      maxItems: 1000
      items:
        type: array
        minItems: 1
        maxItems: 1000
        items: { type: integer, minimum: 0, maximum: 6 }

    LightsRequest:
      type: object
      required: [grid]
      additionalProperties: false
      properties:
        grid: { $ref: "#/components/schemas/LightsGrid" }
        time_limit_ms: { $ref: "#/components/schemas/TimeLimit" }
        solution: { $ref: "#/components/schemas/WithSolution" }
        format: { $ref: "#/components/schemas/Format" }
        echo: { $ref: "#/components/schemas/Echo" }
    ToggleRequest:
      type: object
      required: [grid]
      additionalProperties: false
      properties:
        grid: { $ref: "#/components/schemas/ToggleGrid" }
        time_limit_ms: { $ref: "#/components/schemas/TimeLimit" }
        solution: { $ref: "#/components/schemas/WithSolution" }
        format: { $ref: "#/components/schemas/Format" }
        echo: { $ref: "#/components/schemas/Echo" }
    CctvRequest:
      type: object
      required: [grid]
      additionalProperties: false
      properties:
        grid: { $ref: "#/components/schemas/CctvGrid" }
        time_limit_ms: { $ref: "#/components/schemas/TimeLimit" }
        solution: { $ref: "#/components/schemas/WithSolution" }
        format: { $ref: "#/components/schemas/Format" }
        echo: { $ref: "#/components/schemas/Echo" }

    Solved:
      type: object
      required: [status, answer, lower_bound, rows, cols]
      properties:
        status:
          type: string
          enum: [optimal, feasible]
          description: |
            `optimal` is proven: `lower_bound` equals `answer`. With `feasible` the solution is
            valid, but the search stopped before the two met.
        answer:
          type: integer
          minimum: 0
          description: The lamps, presses or blind cells of this solution.
        lower_bound:
          type: integer
          minimum: 0
          description: No solution has fewer.
        rows: { $ref: "#/components/schemas/Side" }
        cols: { $ref: "#/components/schemas/Side" }
        grid: { $ref: "#/components/schemas/PlainGrid" }
    Infeasible:
      type: object
      required: [status, answer, rows, cols, reason, conflict]
      properties:
        status: { type: string, const: infeasible }
        answer: { type: integer, const: -1 }
        rows: { $ref: "#/components/schemas/Side" }
        cols: { $ref: "#/components/schemas/Side" }
        grid: { $ref: "#/components/schemas/PlainGrid" }
        reason:
          type: string
          description: Why there is no solution, in a sentence.
        conflict:
          type: array
          description: |
            The cells that prove it, in reading order. For `/lights`, two open neighbours that
            differ by more than 1. For `/toggle`, cells of which every press flips an even number,
            while an odd number is on.
          items: { $ref: "#/components/schemas/Cell" }
    Nullity:
      type: object
      required: [nullity]
      properties:
        nullity:
          type: integer
          minimum: 0
          description: A solvable board of this size has 2 to this power solutions.
    LightsSolution:
      allOf:
        - $ref: "#/components/schemas/Solved"
        - type: object
          properties:
            lamps:
              type: array
              description: "`[row, col, brightness]`, in reading order."
              items:
                type: array
                prefixItems:
                  - $ref: "#/components/schemas/Index"
                  - $ref: "#/components/schemas/Index"
                  - { type: integer, minimum: 1, maximum: 10000 }
                minItems: 3
                maxItems: 3
    ToggleSolution:
      allOf:
        - $ref: "#/components/schemas/Solved"
        - $ref: "#/components/schemas/Nullity"
        - type: object
          properties:
            presses:
              type: array
              description: "`[row, col]`, in reading order."
              items: { $ref: "#/components/schemas/Cell" }
    ToggleInfeasible:
      allOf:
        - $ref: "#/components/schemas/Infeasible"
        - $ref: "#/components/schemas/Nullity"
    Facing:
      type: string
      description: The ways that a camera sees. N is toward row 0 and W toward column 0.
      enum: ["N", E, S, W, NS, EW, NE, ES, SW, NW, NES, ESW, NSW, NEW, NESW]
    CctvSolution:
      allOf:
        - $ref: "#/components/schemas/Solved"
        - type: object
          properties:
            cameras:
              type: array
              description: "`[row, col, facing]` for every camera, in reading order."
              items:
                type: array
                prefixItems:
                  - $ref: "#/components/schemas/Index"
                  - $ref: "#/components/schemas/Index"
                  - $ref: "#/components/schemas/Facing"
                minItems: 3
                maxItems: 3

    Problem:
      type: object
      required: [type, title, status, detail, code]
      properties:
        type:
          type: string
          description: "`urn:gridsolve:problem:` and the code."
        title: { type: string }
        status: { type: integer }
        detail:
          type: string
          description: The cause, the place and what is accepted. The wording may change.
        code:
          type: string
          description: Stable, for programs to act on.
          enum:
            - malformed_request
            - malformed_body
            - invalid_grid
            - invalid_option
            - not_found
            - method_not_allowed
            - grid_too_large
            - body_too_large
            - overloaded
