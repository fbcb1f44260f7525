-- What the keyword index calls a file. Ids repeat between databases, and after a restore; this
-- does not, so an index left in DATA_DIR is never mistaken for another reading.
ALTER TABLE files ADD index_key bigint NOT NULL UNIQUE DEFAULT (random() * 2 ^ 52)::bigint;

-- Vectors are kept by model and text, so a text that is in several files is embedded once.
-- An index needs a fixed dimension, so core/search/vectors.py makes a table for each model.
ALTER TABLE chunks ADD text_hash uuid GENERATED ALWAYS AS (md5(context || text)::uuid) STORED;
CREATE INDEX ON chunks (text_hash);
