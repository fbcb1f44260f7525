openapi: 3.1.0
info:
  title: mydata-bot
  version: "1"
  description: >-
    Answers from your PDFs, each with its page. The API token sees the default collection. The
    admin token can also name any other, and change the library. Pages count from 1, as a PDF
    viewer counts them. A stream is described here by the JSON in each of its `data:` lines.
security:
  - token: []

paths:
  /healthz:
    get:
      operationId: health
      summary: Whether the process is alive
      security: []
      responses:
        "200":
          description: It is.
          content:
            application/json:
              schema: {type: object, required: [status], properties: {status: {const: ok}}}

  /readyz:
    get:
      operationId: readiness
      summary: Whether the first files are searchable and each model is loaded or known to be missing
      security: []
      responses:
        "200": {$ref: "#/components/responses/Readiness"}
        "503": {$ref: "#/components/responses/Readiness"}

  /metrics:
    get:
      operationId: metrics
      summary: This replica's Prometheus metrics (admin token)
      responses:
        "200":
          description: Prometheus's text format.
          content: {text/plain: {schema: {type: string}}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/access:
    get:
      operationId: access
      summary: What this token may do
      responses:
        "200":
          description: The caller's rights, and the settings that a client needs.
          content:
            application/json:
              schema:
                type: object
                required: [admin, collections, mode, max_pdf_mb]
                properties:
                  admin: {type: boolean}
                  collections: {type: array, items: {type: string}}
                  mode: {$ref: "#/components/schemas/Mode"}
                  max_pdf_mb: {type: integer}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/search:
    get:
      operationId: search
      summary: The best passages, one for each page
      parameters:
        - {name: q, in: query, required: true, schema: {$ref: "#/components/schemas/Question"}}
        - name: top
          in: query
          description: By default, RETRIEVER_TOP_N.
          schema: {type: integer, minimum: 1, maximum: 50}
        - {name: document, in: query, schema: {type: string}}
        - $ref: "#/components/parameters/collection"
        - $ref: "#/components/parameters/edition"
      responses:
        "200":
          description: Best first.
          content:
            application/json:
              schema:
                type: object
                required: [results, searched_without]
                properties:
                  results: {type: array, items: {$ref: "#/components/schemas/Result"}}
                  searched_without:
                    description: Stages that are configured but were not available.
                    type: array
                    items: {enum: [reranker, vectors]}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/agent/ask:
    post:
      operationId: ask
      summary: Ask a question, or give a chat command
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [query]
              properties:
                query: {$ref: "#/components/schemas/Question"}
                session_id:
                  description: Continues that session. Without one, a new session begins.
                  type: [string, "null"]
                  maxLength: 200
                collection: {type: [string, "null"]}
                document: {type: [string, "null"]}
                edition: {type: [integer, "null"], minimum: 1}
                locale:
                  description: The reply's language where neither query nor session shows one.
                  enum: [en, ko, null]
      responses:
        "200": {$ref: "#/components/responses/Turn"}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/agent/turns/{turn}:
    get:
      operationId: followTurn
      summary: A turn's events from its start, after a broken stream or a choice
      parameters:
        - {name: turn, in: path, required: true, schema: {type: integer}}
        - $ref: "#/components/parameters/session_id"
      responses:
        "200": {$ref: "#/components/responses/Turn"}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/agent/history:
    get:
      operationId: history
      summary: A session's latest 200 turns
      description: The API token is shown no turn about another collection, and no admin's command.
      parameters:
        - $ref: "#/components/parameters/session_id"
      responses:
        "200":
          description: Oldest first. An unknown session has no turns.
          content:
            application/json:
              schema:
                type: object
                required: [session_id, turns]
                properties:
                  session_id: {type: string}
                  turns:
                    type: array
                    items:
                      type: object
                      required: [turn, asked_at, query, reply]
                      properties:
                        turn: {type: integer}
                        asked_at: {type: string, format: date-time}
                        query: {type: string}
                        reply:
                          description: Null until the turn is answered.
                          oneOf: [{$ref: "#/components/schemas/Answer"}, {type: "null"}]
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/agent/choice:
    post:
      operationId: choose
      summary: Press one of an answer's `choices`
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [session_id, value]
              properties:
                session_id: {type: string, minLength: 1, maxLength: 200}
                value: {type: string}
      responses:
        "200":
          description: Either a notice to show, or a new turn to follow.
          content:
            application/json:
              schema:
                type: object
                required: [notice, turn]
                properties:
                  notice: {type: [string, "null"]}
                  turn: {type: [integer, "null"]}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/agent/document/{document}/{page}:
    get:
      operationId: pageImage
      summary: A page as a picture
      parameters:
        - $ref: "#/components/parameters/document"
        - $ref: "#/components/parameters/page"
        - $ref: "#/components/parameters/collection"
        - $ref: "#/components/parameters/edition"
        - $ref: "#/components/parameters/edition_id"
        - $ref: "#/components/parameters/highlight"
      responses:
        "200":
          description: The page, with any highlights drawn on it.
          content: {image/png: {}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/documents:
    get:
      operationId: listDocuments
      summary: The documents of a collection
      parameters:
        - $ref: "#/components/parameters/collection"
      responses:
        "200":
          description: Each under its current edition's name.
          content:
            application/json:
              schema:
                type: object
                required: [documents]
                properties:
                  documents: {type: array, items: {$ref: "#/components/schemas/Document"}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/documents/{document}/pages/{page}:
    get:
      operationId: pageText
      summary: What was read from a page
      parameters:
        - $ref: "#/components/parameters/document"
        - $ref: "#/components/parameters/page"
        - $ref: "#/components/parameters/collection"
        - $ref: "#/components/parameters/edition"
        - $ref: "#/components/parameters/edition_id"
        - $ref: "#/components/parameters/highlight"
      responses:
        "200":
          description: The page.
          content: {application/json: {schema: {$ref: "#/components/schemas/Page"}}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/documents/{document}/changes:
    get:
      operationId: changes
      summary: What changed since the edition before
      parameters:
        - $ref: "#/components/parameters/document"
        - $ref: "#/components/parameters/collection"
        - $ref: "#/components/parameters/edition"
      responses:
        "200":
          description: Changes to figures and duties come first. A first edition gives 404.
          content:
            application/json:
              schema:
                type: object
                required: [document, collection, edition, against, changes]
                properties:
                  document: {type: string}
                  collection: {type: string}
                  edition: {type: integer}
                  against: {type: integer}
                  changes: {type: array, items: {$ref: "#/components/schemas/Change"}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/admin/document:
    post:
      operationId: addDocument
      summary: Add a PDF (admin token)
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [document_file]
              additionalProperties: false
              properties:
                document_file: {type: string, format: binary}
                password: {type: string}
                replaces: {type: string, description: The document whose next edition this is.}
                collection: {type: string, description: Made if it is new.}
      responses:
        "200":
          description: >-
            The file is searchable. With `Accept: text/event-stream`, progress comes first, and
            the last event has the result, also that of a file refused after its upload.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Ingested"}}
            text/event-stream: {schema: {$ref: "#/components/schemas/UploadEvent"}}
        4XX:
          description: The file or the request is refused. Over MAX_PDF_MB, the status is 413.
          content:
            application/json:
              schema:
                anyOf: [{$ref: "#/components/schemas/Ingested"}, {$ref: "#/components/schemas/Reason"}]
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/admin/document/{document}:
    delete:
      operationId: removeDocument
      summary: Delete a document with all its editions (admin token)
      parameters:
        - $ref: "#/components/parameters/document"
        - $ref: "#/components/parameters/collection"
      responses:
        "200": {$ref: "#/components/responses/Edition"}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/admin/document/{document}/rollback:
    post:
      operationId: rollBack
      summary: Make another edition current (admin token)
      parameters:
        - $ref: "#/components/parameters/document"
        - $ref: "#/components/parameters/collection"
        - name: edition
          in: query
          description: By default, the one before the current one.
          schema: {type: integer, minimum: 1}
      responses:
        "200": {$ref: "#/components/responses/Edition"}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: API_TOKEN or ADMIN_TOKEN.}

  parameters:
    document:
      name: document
      in: path
      required: true
      description: The file name of any of its editions.
      schema: {type: string, minLength: 1}
    page: {name: page, in: path, required: true, schema: {type: integer, minimum: 1}}
    collection:
      name: collection
      in: query
      description: Any but the default needs the admin token.
      schema: {type: string, default: default}
    edition:
      name: edition
      in: query
      description: By default, the current one.
      schema: {type: integer, minimum: 1}
    edition_id:
      name: edition_id
      in: query
      description: Set in an answer's image addresses. It outranks `edition`, and is never reused.
      schema: {type: integer}
    highlight:
      name: highlight
      in: query
      description: Stretches of the page's text, counted in code points, such as `0-40,95-120`.
      schema: {type: string, pattern: "^[0-9]{1,9}-[0-9]{1,9}(,[0-9]{1,9}-[0-9]{1,9})*$"}
    session_id:
      name: session_id
      in: query
      required: true
      schema: {type: string, minLength: 1, maxLength: 200}

  responses:
    Refused:
      description: >-
        400 bad input, 401 no valid token, 403 needs the admin token, 404 no such thing, 413 too
        large, 429 over the rate limit.
      headers:
        Retry-After: {description: "With 429, the seconds to wait.", schema: {type: integer}}
      content:
        application/json: {schema: {$ref: "#/components/schemas/Reason"}}
        text/plain: {schema: {type: string, description: Only for an address too long to be read.}}
    Unavailable:
      description: Postgres is unreachable.
      content: {application/json: {schema: {$ref: "#/components/schemas/Reason"}}}
    Readiness:
      description: What is not ready, and each model's state.
      content:
        application/json:
          schema:
            type: object
            required: [ready, problems, models]
            properties:
              ready: {type: boolean}
              problems: {type: object, additionalProperties: {type: string}}
              models: {type: object, additionalProperties: {type: string}}
    Turn:
      description: Progress, and then one answer. Comment lines keep the connection open.
      content:
        text/event-stream:
          schema:
            oneOf: [{$ref: "#/components/schemas/Step"}, {$ref: "#/components/schemas/Answer"}]
    Edition:
      description: The edition that was removed, or is now current.
      content:
        application/json:
          schema:
            type: object
            required: [document, collection, edition]
            properties:
              document: {type: string}
              collection: {type: string}
              edition: {type: integer}
              status: {const: removed}

  schemas:
    Reason: {type: object, required: [reason], properties: {reason: {type: string}}}
    Question: {type: string, minLength: 1, maxLength: 4000}
    Mode: {enum: [model, quote], description: Whether a chat model writes the answer.}
    Label: {type: [string, "null"], description: The number printed on the page.}
    Context: {type: string, description: The headings and table header above the passage.}
    Spans:
      type: array
      items: {type: array, items: {type: integer}, minItems: 2, maxItems: 2}

    Result:
      type: object
      required: [document, collection, edition, page, label, text, context, score]
      properties:
        document: {type: string}
        collection: {type: string}
        edition: {type: integer}
        page: {type: integer}
        label: {$ref: "#/components/schemas/Label"}
        text: {type: string}
        context: {$ref: "#/components/schemas/Context"}
        score: {type: number}

    Step:
      type: object
      required: [session_id, turn, type, answer]
      properties:
        session_id: {type: string}
        turn: {type: integer}
        type: {const: event}
        answer: {type: string, description: One line of Markdown.}

    Answer:
      type: object
      required:
        [session_id, type, answer, body, outcome, mode, grounded, citations, images, choices, mentions]
      properties:
        session_id: {type: string}
        turn: {type: integer, description: In streams only.}
        type: {const: answer}
        answer: {type: string, description: "Markdown, without links or images. Angle brackets are text."}
        body: {type: string, description: The same without its list of quotations.}
        outcome: {enum: [answered, unanswered, page, command, reset, error]}
        mode: {$ref: "#/components/schemas/Mode"}
        grounded: {type: boolean, description: Whether checked quotations back the answer.}
        citations:
          description: "In the order of the marks [1], [2] in the text."
          type: array
          items: {$ref: "#/components/schemas/Citation"}
        images:
          description: Paths of page images, which need the token too.
          type: array
          items: {type: string}
        choices:
          type: array
          items:
            type: object
            required: [kind, label, value]
            properties:
              kind: {enum: [helpful, unhelpful, ask_person, run_plugin, cancel, replace, keep_both, resend]}
              label: {type: string}
              value: {type: string}
        mentions: {type: array, items: {type: string}, description: The experts to turn to.}

    Citation:
      type: object
      required: [document, collection, edition, page, label, quote, context, image]
      properties:
        document: {type: string}
        collection: {type: string}
        edition: {type: integer}
        page: {type: integer}
        label: {$ref: "#/components/schemas/Label"}
        quote: {type: string, description: "The page's own words, as plain text."}
        context: {$ref: "#/components/schemas/Context"}
        image: {type: string, description: "The path of the page, with this quotation highlighted."}

    Report:
      type: object
      required: [tables, ocr_pages, unreadable_pages, warning]
      properties:
        tables: {type: integer}
        ocr_pages: {type: array, items: {type: integer}}
        unreadable_pages: {type: array, items: {type: integer}}
        warning: {type: [string, "null"]}

    Document:
      type: object
      required: [document, collection, edition, title, pages, added_at, report, editions]
      properties:
        document: {type: string}
        collection: {type: string}
        edition: {type: integer}
        title: {type: string}
        pages: {type: integer}
        added_at: {type: string, format: date-time}
        report: {$ref: "#/components/schemas/Report"}
        editions:
          type: array
          items:
            type: object
            required: [edition, document, pages]
            properties: {edition: {type: integer}, document: {type: string}, pages: {type: integer}}

    Page:
      type: object
      required: [document, collection, edition, current, page, pages, label, text, ocr, role, highlights]
      properties:
        document: {type: string}
        collection: {type: string}
        edition: {type: integer}
        current: {type: boolean}
        page: {type: integer}
        pages: {type: integer}
        label: {$ref: "#/components/schemas/Label"}
        text: {type: string, description: "Without running headers, and a table row to a line."}
        ocr: {type: boolean}
        role: {enum: [content, contents, history]}
        highlights:
          description: Where `highlight` is printed, as left, top, right and bottom from 0 to 1.
          type: array
          items: {type: array, items: {type: number}, minItems: 4, maxItems: 4}

    Change:
      type: object
      required: [section, old, new, important]
      properties:
        section: {type: string}
        old: {$ref: "#/components/schemas/Wording"}
        new: {$ref: "#/components/schemas/Wording"}
        important: {type: boolean, description: Whether it changes figures or duties.}

    Wording:
      description: Null on the side that lacks the passage.
      type: [object, "null"]
      required: [page, label, text, marks, spans]
      properties:
        page: {type: integer}
        label: {$ref: "#/components/schemas/Label"}
        text: {type: string}
        marks: {$ref: "#/components/schemas/Spans", description: The changed words in `text`.}
        spans: {$ref: "#/components/schemas/Spans", description: "The same in the page, for `highlight`."}

    Ingested:
      type: object
      required: [file, status, document, pages, reason, collection, edition, report]
      properties:
        file: {type: string}
        status: {enum: [added, unchanged, replaced, refused]}
        document: {type: [string, "null"]}
        pages: {type: [integer, "null"]}
        reason: {type: [string, "null"]}
        collection: {type: [string, "null"]}
        edition: {type: [integer, "null"]}
        report: {oneOf: [{$ref: "#/components/schemas/Report"}, {type: "null"}]}

    UploadEvent:
      oneOf:
        - type: object
          required: [type, done, total]
          properties: {type: {const: progress}, done: {type: integer}, total: {type: integer}}
        - type: object
          required: [type, result, cause, resembles]
          properties:
            type: {const: result}
            result: {$ref: "#/components/schemas/Ingested"}
            cause: {type: [string, "null"], description: "A word for the refusal, such as `password`."}
            resembles: {type: [string, "null"], description: A document that this one may replace.}
        - type: object
          required: [type, reason]
          properties: {type: {const: error}, reason: {type: string}}
