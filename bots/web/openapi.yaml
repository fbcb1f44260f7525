openapi: 3.1.0
info:
  title: mydata-bot
  version: "1"
  description: >-
    Answers from your documents, each with its page. The API token sees the default collection. The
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
                required:
                  [admin, collections, mode, max_pdf_mb, max_attachment_mb, name,
                   max_question_characters, suffixes, revision]
                properties:
                  admin: {type: boolean}
                  collections: {type: array, items: {type: string}}
                  mode: {$ref: "#/components/schemas/Mode"}
                  max_pdf_mb: {type: integer}
                  max_attachment_mb: {type: integer}
                  name: {type: [string, "null"], description: What the audit log calls this admin.}
                  max_question_characters: {type: integer}
                  suffixes: {type: array, items: {type: string}, description: The formats that are read.}
                  revision: {type: string, description: Changes whenever the library does.}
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
                message_id:
                  description: Sent again in the same session, it leads to the same turn.
                  type: [string, "null"]
                  pattern: "^[A-Za-z0-9_-]{1,64}$"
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
        - {name: after, in: query, description: Only turns after this one., schema: {type: integer}}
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
                      required: [turn, asked_at, query, message_id, pressed, cancellable, reply]
                      properties:
                        turn: {type: integer}
                        asked_at: {type: string, format: date-time}
                        query: {type: string, description: Empty where the bot spoke unasked.}
                        message_id: {type: [string, "null"]}
                        pressed:
                          description: The values of the reply's choices that were pressed.
                          type: array
                          items: {type: string}
                        cancellable:
                          description: It waits for a review or an export, which the question `cancel` stops.
                          type: boolean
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
        - $ref: "#/components/parameters/attached_to"
        - $ref: "#/components/parameters/reading"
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
        - $ref: "#/components/parameters/locale"
        - $ref: "#/components/parameters/document"
        - $ref: "#/components/parameters/page"
        - $ref: "#/components/parameters/collection"
        - $ref: "#/components/parameters/edition"
        - $ref: "#/components/parameters/edition_id"
        - $ref: "#/components/parameters/attached_to"
        - $ref: "#/components/parameters/reading"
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
      summary: Add a file (admin token)
      parameters:
        - $ref: "#/components/parameters/locale"
        - name: Prefer
          in: header
          description: With `respond-async`, the reply is the file's job and comes at once.
          schema: {type: string}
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
        "202":
          description: The file is stored, and `/api/admin/jobs` follows it from here.
          content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}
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

  /api/agent/files/{token}:
    get:
      operationId: resultFile
      summary: A file that a reply in this session holds
      parameters:
        - {name: token, in: path, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/session_id"
      responses:
        "200": {$ref: "#/components/responses/Download"}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/documents/{document}/file:
    get:
      operationId: original
      summary: The file, byte for byte as it was added
      parameters:
        - $ref: "#/components/parameters/edition_id"
        - $ref: "#/components/parameters/attached_to"
        - $ref: "#/components/parameters/document"
        - $ref: "#/components/parameters/collection"
        - $ref: "#/components/parameters/edition"
      responses:
        "200": {$ref: "#/components/responses/Download"}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/admin/plan:
    post:
      operationId: planUpload
      summary: What adding these files would do, each taken by itself (admin token)
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [files]
              properties:
                files:
                  type: array
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      sha256: {type: [string, "null"], pattern: "^[0-9a-f]{64}$"}
                collection: {type: string}
                replaces: {type: [string, "null"]}
      responses:
        "200":
          description: Nothing has changed.
          content:
            application/json:
              schema:
                type: object
                required: [collection, is_new_collection, files]
                properties:
                  collection: {type: string, description: As the library spells it.}
                  is_new_collection: {type: boolean}
                  files:
                    type: array
                    items:
                      type: object
                      required: [name, effect, current, same_file]
                      properties:
                        name: {type: string}
                        effect: {enum: [new, new_edition, already_here, older_edition, restores, joins]}
                        current: {oneOf: [{$ref: "#/components/schemas/EditionName"}, {type: "null"}]}
                        same_file: {oneOf: [{$ref: "#/components/schemas/EditionName"}, {type: "null"}]}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/admin/document/{document}/move:
    post:
      operationId: moveDocument
      summary: Put a document, with all its editions, into another collection (admin token)
      parameters:
        - $ref: "#/components/parameters/document"
        - $ref: "#/components/parameters/collection"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [to]
              properties:
                to: {type: string, description: Made if it is new.}
      responses:
        "200": {$ref: "#/components/responses/Edition"}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/admin/document/{document}/lookalike:
    get:
      operationId: lookalike
      summary: An earlier document that this one may be a new edition of (admin token)
      parameters:
        - $ref: "#/components/parameters/document"
        - $ref: "#/components/parameters/collection"
      responses:
        "200":
          description: Null if there is none.
          content:
            application/json:
              schema:
                type: object
                required: [resembles]
                properties:
                  resembles: {type: [string, "null"]}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/admin/document/{document}/join:
    post:
      operationId: joinDocuments
      summary: Make a document the next edition of another (admin token)
      parameters:
        - $ref: "#/components/parameters/document"
        - $ref: "#/components/parameters/collection"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [replaces]
              properties:
                replaces: {type: string}
      responses:
        "200": {$ref: "#/components/responses/Edition"}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/admin/document/{document}/separate:
    post:
      operationId: separateEdition
      summary: Make an edition a document of its own (admin token)
      description: Other editions with the same file name go with it.
      parameters:
        - $ref: "#/components/parameters/document"
        - $ref: "#/components/parameters/collection"
        - $ref: "#/components/parameters/edition"
      responses:
        "200": {$ref: "#/components/responses/Edition"}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/admin/document/{document}/editions/{edition}:
    delete:
      operationId: removeEdition
      summary: Delete one edition (admin token)
      description: If it was current, the one before it takes over, or else the next.
      parameters:
        - $ref: "#/components/parameters/document"
        - $ref: "#/components/parameters/collection"
        - {name: edition, in: path, required: true, schema: {type: integer, minimum: 1}}
      responses:
        "200": {$ref: "#/components/responses/Edition"}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/admin/jobs:
    get:
      operationId: listJobs
      summary: The latest 200 jobs that add or read files (admin token)
      parameters:
        - $ref: "#/components/parameters/locale"
      responses:
        "200":
          description: Unfinished ones first.
          content:
            application/json:
              schema:
                type: object
                required: [jobs]
                properties:
                  jobs: {type: array, items: {$ref: "#/components/schemas/Job"}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/admin/jobs/{job}:
    delete:
      operationId: cancelJob
      summary: Cancel a job (admin token)
      parameters:
        - $ref: "#/components/parameters/job"
      responses:
        "200":
          description: A job that had finished keeps its state.
          content:
            application/json:
              schema:
                type: object
                required: [id, state]
                properties:
                  id: {type: integer}
                  state: {type: string}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/admin/gaps:
    get:
      operationId: gaps
      summary: Unanswered and down-voted questions (admin token)
      parameters:
        - {name: format, in: query, schema: {enum: [json, csv], default: json}}
      responses:
        "200":
          description: Most frequent first.
          content:
            application/json:
              schema:
                type: object
                required: [gaps]
                properties:
                  gaps:
                    type: array
                    items:
                      type: object
                      required: [question, count, down_votes, last_asked, similar]
                      properties:
                        question: {type: string}
                        count: {type: integer}
                        down_votes: {type: integer}
                        last_asked: {type: string, format: date}
                        similar: {type: array, items: {type: string}}
            text/csv: {}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/admin/audit:
    get:
      operationId: audit
      summary: What admins did, 100 actions at a time (admin token)
      parameters:
        - {name: q, in: query, description: Only actions that contain this., schema: {type: string}}
        - {name: offset, in: query, schema: {type: integer, minimum: 0}}
      responses:
        "200":
          description: Latest first.
          content:
            application/json:
              schema:
                type: object
                required: [actions, has_more]
                properties:
                  actions:
                    type: array
                    items:
                      type: object
                      required: [at, actor, action, subject]
                      properties:
                        at: {type: string, format: date-time}
                        actor: {type: string}
                        action: {type: string}
                        subject: {type: string}
                  has_more: {type: boolean}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/admin/tokens:
    get:
      operationId: listTokens
      summary: The admins' own tokens (admin token)
      responses:
        "200": {$ref: "#/components/responses/Tokens"}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}
    post:
      operationId: makeToken
      summary: Give an admin a token of their own (admin token)
      description: Only ADMIN_TOKEN itself may.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties:
                name: {type: string}
      responses:
        "200":
          description: The token is shown this once.
          content:
            application/json:
              schema:
                type: object
                required: [name, token]
                properties:
                  name: {type: string}
                  token: {type: string}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/admin/tokens/{name}:
    delete:
      operationId: revokeToken
      summary: Stop an admin's own token from working (admin token)
      description: Only ADMIN_TOKEN itself may.
      parameters:
        - {name: name, in: path, required: true, schema: {type: string}}
      responses:
        "200": {$ref: "#/components/responses/Tokens"}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/agent/attachments:
    post:
      operationId: attach
      summary: Add a file for one conversation alone
      parameters:
        - $ref: "#/components/parameters/locale"
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [document_file]
              properties:
                document_file: {type: string, format: binary}
                session_id: {type: string, description: "Without one, a new session begins."}
                password: {type: string}
      responses:
        "200":
          description: The file is searchable in that session.
          content: {application/json: {schema: {$ref: "#/components/schemas/Ingested"}}}
        4XX:
          description: The file or the request is refused.
          content:
            application/json:
              schema:
                anyOf: [{$ref: "#/components/schemas/Ingested"}, {$ref: "#/components/schemas/Reason"}]
        "503": {$ref: "#/components/responses/Unavailable"}
    get:
      operationId: listAttachments
      summary: A session's own files
      parameters:
        - $ref: "#/components/parameters/session_id"
      responses:
        "200":
          description: By name.
          content:
            application/json:
              schema:
                type: object
                required: [attachments]
                properties:
                  attachments:
                    type: array
                    items:
                      type: object
                      required: [document, pages]
                      properties:
                        document: {type: string}
                        pages: {type: integer}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/admin/attention:
    get:
      operationId: attention
      summary: What is waiting for an admin (admin token)
      responses:
        "200":
          description: The count of requests for a person, and the state of the budget.
          content:
            application/json:
              schema:
                type: object
                required: [requests, over_budget]
                properties:
                  requests: {type: integer}
                  over_budget: {type: boolean}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/admin/sources:
    get:
      operationId: sources
      summary: How each synced source's last pass went (admin token)
      responses:
        "200":
          description: In the order in which they were first synced.
          content:
            application/json:
              schema:
                type: object
                required: [sources]
                properties:
                  sources:
                    type: array
                    items:
                      type: object
                      required: [source, collection, passed_at, counts, error, refusals]
                      properties:
                        source: {type: string}
                        collection: {type: string}
                        passed_at: {type: [string, "null"]}
                        counts: {type: object, additionalProperties: {type: integer}}
                        error: {type: [string, "null"]}
                        refusals:
                          type: array
                          items:
                            type: object
                            required: [file, reason]
                            properties:
                              file: {type: string}
                              reason: {type: string}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/admin/usage:
    get:
      operationId: usage
      summary: Questions, tokens and cost by month and channel (admin token)
      responses:
        "200":
          description: The latest month first. Private chats share an empty `channel`.
          content:
            application/json:
              schema:
                type: object
                required: [usage, month, budget]
                properties:
                  usage:
                    type: array
                    items:
                      type: object
                      required: [month, platform, channel, questions, input_tokens, output_tokens, tokens, cost]
                      properties:
                        month: {type: string}
                        platform: {type: string}
                        channel: {type: string}
                        questions: {type: integer}
                        input_tokens: {type: integer}
                        output_tokens: {type: integer}
                        tokens: {type: integer}
                        cost: {type: [number, "null"]}
                  month: {type: string}
                  budget: {type: [integer, "null"]}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/admin/outdated:
    get:
      operationId: outdated
      summary: Answers whose quotations a newer edition changed or removed (admin token)
      parameters:
        - {name: collection, in: query, description: "By default, all.", schema: {type: string}}
        - {name: document, in: query, schema: {type: string}}
      responses:
        "200":
          description: Each with its old and new wording.
          content:
            application/json:
              schema:
                type: object
                required: [answers]
                properties:
                  answers:
                    type: array
                    items:
                      type: object
                      required: [turn, question, asked_by, asked_at, platform, channel, thread, told, quotations]
                      properties:
                        turn: {type: integer}
                        question: {type: string}
                        asked_by: {type: string}
                        asked_at: {type: string, format: date-time}
                        platform: {type: string}
                        channel: {type: string}
                        thread: {type: string}
                        told: {type: boolean}
                        quotations:
                          type: array
                          items:
                            type: object
                            required: [collection, document, edition, page, image, old, status, new_document, new_edition, new_page, new, changes]
                            properties:
                              collection: {type: string}
                              document: {type: string}
                              edition: {type: integer}
                              page: {type: integer}
                              image: {type: string}
                              old: {type: string}
                              status: {enum: [changed, removed]}
                              new_document: {type: string}
                              new_edition: {type: integer}
                              new_page: {type: [integer, "null"]}
                              new: {type: [string, "null"]}
                              changes: {type: array, items: {$ref: "#/components/schemas/Change"}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/admin/outdated/notices:
    post:
      operationId: tellAskers
      summary: Post a notice in the threads of outdated answers (admin token)
      parameters:
        - {name: collection, in: query, description: "By default, all.", schema: {type: string}}
        - {name: document, in: query, schema: {type: string}}
      responses:
        "200":
          description: How many threads were told. None is told twice.
          content:
            application/json:
              schema:
                type: object
                required: [told]
                properties:
                  told: {type: integer}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/admin/requests:
    get:
      operationId: requests
      summary: Questions that wait for a person (admin token)
      responses:
        "200":
          description: Oldest first. `reply` is null where it drew on the asker's own file.
          content:
            application/json:
              schema:
                type: object
                required: [requests]
                properties:
                  requests:
                    type: array
                    items:
                      type: object
                      required: [turn, question, asked_by, asked_at, platform, channel, thread, requested_at, reply]
                      properties:
                        turn: {type: integer}
                        question: {type: string}
                        asked_by: {type: string}
                        asked_at: {type: string, format: date-time}
                        platform: {type: string}
                        channel: {type: string}
                        thread: {type: string}
                        requested_at: {type: string, format: date-time}
                        reply: {oneOf: [{$ref: "#/components/schemas/Answer"}, {type: "null"}]}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/admin/requests/{turn}:
    delete:
      operationId: dismissRequest
      summary: Take a request off the list unanswered (admin token)
      parameters:
        - $ref: "#/components/parameters/turn"
      responses:
        "200":
          description: It is off the list.
          content:
            application/json:
              schema:
                type: object
                required: [turn]
                properties:
                  turn: {type: integer}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/admin/approvals:
    get:
      operationId: approvals
      summary: Answers that a person has approved or corrected (admin token)
      responses:
        "200":
          description: Those withdrawn for review come first.
          content:
            application/json:
              schema:
                type: object
                required: [approvals]
                properties:
                  approvals: {type: array, items: {$ref: "#/components/schemas/Approval"}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/admin/approvals/{turn}:
    post:
      operationId: approve
      summary: Approve or correct an answer, and tell its thread (admin token)
      parameters:
        - $ref: "#/components/parameters/turn"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                correction: {type: [string, "null"]}
                reuse: {type: boolean, default: true, description: Whether the same question gets it first.}
      responses:
        "200":
          description: Its request is closed.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Approval"}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}
    delete:
      operationId: withdrawApproval
      summary: Withdraw an approval (admin token)
      parameters:
        - $ref: "#/components/parameters/turn"
      responses:
        "200":
          description: It is withdrawn.
          content:
            application/json:
              schema:
                type: object
                required: [turn]
                properties:
                  turn: {type: integer}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/admin/exports:
    get:
      operationId: listExports
      summary: The caller's latest 20 exports (admin token)
      responses:
        "200":
          description: Unfinished ones first.
          content:
            application/json:
              schema:
                type: object
                required: [jobs]
                properties:
                  jobs: {type: array, items: {$ref: "#/components/schemas/Job"}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}
    post:
      operationId: export
      summary: Begin the record of a channel or a period (admin token)
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                collection: {type: [string, "null"]}
                channel: {type: [string, "null"]}
                since: {type: [string, "null"]}
                until: {type: [string, "null"]}
                locale: {enum: [en, ko, null]}
      responses:
        "200":
          description: Its job.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Job"}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/admin/exports/{job}:
    get:
      operationId: downloadExport
      summary: A finished export of the caller's, as a PDF (admin token)
      parameters:
        - $ref: "#/components/parameters/job"
      responses:
        "200": {$ref: "#/components/responses/Download"}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/admin/people/{person}/conversations:
    get:
      operationId: countMessages
      summary: How many of a person's messages are stored (admin token)
      parameters:
        - $ref: "#/components/parameters/person"
      responses:
        "200":
          description: The count.
          content:
            application/json:
              schema:
                type: object
                required: [messages]
                properties:
                  messages: {type: integer}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}
    delete:
      operationId: erasePerson
      summary: Erase a person's conversations (admin token)
      parameters:
        - $ref: "#/components/parameters/person"
      responses:
        "200":
          description: How many messages were erased.
          content:
            application/json:
              schema:
                type: object
                required: [messages]
                properties:
                  messages: {type: integer}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/agent/notices:
    post:
      operationId: latestNotices
      summary: In which of these sessions the bot has spoken unasked
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [session_ids]
              properties:
                session_ids: {type: array, maxItems: 200, items: {type: string}}
      responses:
        "200":
          description: The turn of the latest notice, by session.
          content:
            application/json:
              schema:
                type: object
                required: [latest]
                properties:
                  latest: {type: object, additionalProperties: {type: integer}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}

components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: "API_TOKEN, ADMIN_TOKEN or an admin's own."}

  parameters:
    document:
      name: document
      in: path
      required: true
      description: The name of any of its editions. A `/` in it is written `%2F`.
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
    attached_to:
      name: session_id
      in: query
      description: Looks among that session's own files, instead of in a collection.
      schema: {type: string, minLength: 1, maxLength: 200}
    turn: {name: turn, in: path, required: true, schema: {type: integer, minimum: 1}}
    job: {name: job, in: path, required: true, schema: {type: integer, minimum: 1}}
    person:
      name: person
      in: path
      required: true
      description: A Slack or Teams user id, or a web session's id.
      schema: {type: string}
    reading:
      name: reading
      in: query
      description: Set in an answer's image addresses, as the reading that `highlight` points into.
      schema: {type: integer, minimum: 1}
    locale:
      name: locale
      in: query
      description: The language of a refused file's reason, or of a page's `place`.
      schema: {enum: [en, ko], default: en}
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
      description: Postgres is unreachable, or too much of the same work is waiting.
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
      description: The edition that was removed or moved, or is now current.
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
    Download:
      description: A file, always as an attachment.
      content: {"*/*": {}}
    Tokens:
      description: Those that work come first. The tokens themselves are not stored.
      content:
        application/json:
          schema:
            type: object
            required: [tokens]
            properties:
              tokens:
                type: array
                items:
                  type: object
                  required: [name, created_at, revoked_at]
                  properties:
                    name: {type: string}
                    created_at: {type: string, format: date-time}
                    revoked_at: {type: [string, "null"]}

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
      required: [session_id, turn, type, step, answer]
      properties:
        session_id: {type: string}
        turn: {type: integer}
        type: {const: event}
        step: {type: integer, description: Its place from 0. A later event may reword the same step.}
        answer: {type: string, description: One line of Markdown.}

    Answer:
      type: object
      required:
        [session_id, type, answer, body, outcome, mode, grounded, citations, claims, files, images,
         choices, mentions]
      properties:
        session_id: {type: string}
        turn: {type: integer, description: In streams only.}
        type: {const: answer}
        answer: {type: string, description: "Markdown, without links or images. Angle brackets are text."}
        body: {type: string, description: The same without its list of quotations.}
        outcome: {enum: [answered, unanswered, page, command, reset, error]}
        mode: {$ref: "#/components/schemas/Mode"}
        grounded: {type: boolean, description: True only if every claim is supported.}
        citations:
          description: "In the order of the marks [1], [2] in the text."
          type: array
          items: {$ref: "#/components/schemas/Citation"}
        claims:
          description: The sentences, list items and table rows of a written answer.
          type: array
          items:
            type: object
            required: [text, supported, citations]
            properties:
              text: {type: string}
              supported: {type: boolean}
              citations: {type: array, items: {type: integer}, description: The numbers of its marks.}
        files:
          description: Files that the bot made. Their paths need the token too.
          type: array
          items:
            type: object
            required: [name, url]
            properties:
              name: {type: string}
              url: {type: string}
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
              kind: {type: string, description: "Such as helpful, unhelpful, ask_person or run_plugin."}
              label: {type: string}
              value: {type: string}
        mentions: {type: array, items: {type: string}, description: The experts to turn to.}

    Citation:
      type: object
      required: [document, collection, edition, page, label, place, quote, context, image, attachment]
      properties:
        document: {type: string}
        collection: {type: [string, "null"]}
        attachment: {type: boolean, description: "It is the session's own file, and has no collection."}
        edition: {type: integer}
        page: {type: integer}
        label: {$ref: "#/components/schemas/Label"}
        place: {type: [string, "null"], description: "Such as a slide, or a sheet and row."}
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
        pending_pages:
          description: Pages whose pictures are still to be read.
          type: array
          items: {type: integer}
        partly_read_pages:
          description: Pages with text, and also a picture or a font that could not be read.
          type: array
          items: {type: integer}
        unordered_pages:
          description: Pages whose words were kept, but not put into paragraphs and tables.
          type: array
          items: {type: integer}
        pages_with_omissions:
          description: Pages from which struck or hidden words were left out.
          type: array
          items: {type: integer}
        warning: {type: [string, "null"]}

    Document:
      type: object
      required: [document, collection, edition, title, media_type, pages, added_at, report, editions]
      properties:
        document: {type: string}
        collection: {type: string}
        edition: {type: integer}
        title: {type: string}
        media_type: {type: string}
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
      required: [document, collection, edition, current, page, pages, label, place, text, ocr, role,
        highlights]
      properties:
        document: {type: string}
        collection: {type: [string, "null"]}
        place: {type: string, description: The page as the users of its format would name it.}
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
        session_id: {type: string, description: For an attachment.}
        cause: {type: [string, "null"], description: "For an attachment, a word for its refusal, such as `password`."}
        members:
          description: For an archive or a portfolio, what became of each file in it.
          type: array
          items: {$ref: "#/components/schemas/Ingested"}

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

    EditionName:
      type: object
      required: [document, collection, edition]
      properties:
        document: {type: string}
        collection: {type: string}
        edition: {type: integer}

    Job:
      type: object
      required: [id, kind, owner, subject, collection, state, done, total, result, error, created_at]
      properties:
        id: {type: integer}
        kind: {type: string}
        owner: {type: string}
        subject: {type: string}
        collection: {type: [string, "null"]}
        state: {enum: [waiting, running, done, failed, cancelled]}
        done: {type: integer}
        total: {type: integer}
        result: {type: [object, "null"], description: "For an added file, the fields of Ingested and `cause`."}
        error: {type: [string, "null"]}
        created_at: {type: string, format: date-time}

    Approval:
      type: object
      required: [turn, question, asked_by, asked_at, platform, channel, thread, reply, correction, approved_by, approved_at, reused, withdrawn]
      properties:
        turn: {type: integer}
        question: {type: string}
        asked_by: {type: string}
        asked_at: {type: string, format: date-time}
        platform: {type: string}
        channel: {type: string}
        thread: {type: string}
        reply: {oneOf: [{$ref: "#/components/schemas/Answer"}, {type: "null"}]}
        correction: {type: [string, "null"]}
        approved_by: {type: string}
        approved_at: {type: string, format: date-time}
        reused: {type: boolean}
        withdrawn: {enum: [changed, removed, null]}
