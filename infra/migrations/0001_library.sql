CREATE EXTENSION IF NOT EXISTS vector;

-- A PDF and what was read from it. Immutable, and shared by every edition with the same bytes.
CREATE TABLE files (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    sha256 text NOT NULL UNIQUE,  -- of the bytes as uploaded; `content` is decrypted
    content bytea NOT NULL,
    title text NOT NULL,
    page_count integer NOT NULL,
    report jsonb NOT NULL
);
ALTER TABLE files ALTER content SET STORAGE EXTERNAL;  -- PDFs are compressed already

CREATE TABLE pages (
    file_id bigint NOT NULL REFERENCES files ON DELETE CASCADE,
    number integer NOT NULL,
    label text,
    content text NOT NULL,  -- core.pages.Page as JSON
    PRIMARY KEY (file_id, number)
);

CREATE TABLE chunks (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    file_id bigint NOT NULL REFERENCES files ON DELETE CASCADE,
    page integer NOT NULL,
    start integer NOT NULL,  -- offset of `text` in the page's text
    text text NOT NULL,
    context text NOT NULL
);
CREATE INDEX ON chunks (file_id, page);

CREATE TABLE documents (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    collection text NOT NULL,
    current_edition integer NOT NULL
);

-- A document answers to the name of any of its editions, and is listed under the current one's.
CREATE TABLE editions (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    document_id bigint NOT NULL REFERENCES documents ON DELETE CASCADE,
    number integer NOT NULL,
    name text NOT NULL,
    file_id bigint NOT NULL REFERENCES files,
    added_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (document_id, number)
);

-- Every file ever published. A start-up folder adds only files that are not listed here, so what
-- an admin removed or replaced stays that way.
CREATE TABLE published_files (
    collection text NOT NULL,
    sha256 text NOT NULL,
    PRIMARY KEY (collection, sha256)
);

CREATE TABLE admin_actions (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at timestamptz NOT NULL DEFAULT now(),
    actor text NOT NULL,
    action text NOT NULL,
    subject text NOT NULL
);
