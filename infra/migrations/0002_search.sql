-- What the keyword index calls a file. Ids repeat between databases, and after a restore; this
-- does not, so an index left in DATA_DIR is never mistaken for another reading.
ALTER TABLE files ADD index_key bigint NOT NULL UNIQUE DEFAULT (random() * 2 ^ 52)::bigint;

-- Vectors are kept by model and text, so a text that is in several files is embedded once.
ALTER TABLE chunks ADD text_hash uuid GENERATED ALWAYS AS (md5(context || text)::uuid) STORED;
CREATE INDEX ON chunks (text_hash);

-- One row for each embedding model in use. An index needs a fixed dimension, so each model has a
-- table of its own, `vectors_<id>`, made by core/search/vectors.py when its first vector arrives.
CREATE TABLE embedding_models (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name text NOT NULL UNIQUE,
    dimensions integer NOT NULL
);
