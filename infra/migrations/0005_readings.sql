-- What one version of the reader made of a file. A reading is never altered, so the offsets in an
-- old citation stay true. A file's first reading keeps the id that its pages already carry.
CREATE TABLE readings (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    file_id bigint NOT NULL REFERENCES files ON DELETE CASCADE,
    version integer NOT NULL,
    rendition bytea,  -- the PDF that was read, where that is not the file itself
    title text NOT NULL,
    page_count integer NOT NULL,
    report jsonb NOT NULL,
    index_key bigint NOT NULL UNIQUE DEFAULT (random() * 2 ^ 52)::bigint
);
ALTER TABLE readings ALTER rendition SET STORAGE EXTERNAL;
CREATE INDEX ON readings (file_id, id);

INSERT INTO readings (id, file_id, version, title, page_count, report, index_key)
    OVERRIDING SYSTEM VALUE SELECT id, id, 1, title, page_count, report, index_key FROM files;
SELECT setval(pg_get_serial_sequence('readings', 'id'), max(id)) FROM readings;

-- From here on, `content` is the file exactly as it was given.
ALTER TABLE files DROP title, DROP page_count, DROP report, DROP index_key,
    ADD media_type text NOT NULL DEFAULT 'application/pdf';

ALTER TABLE pages DROP CONSTRAINT pages_file_id_fkey;
ALTER TABLE pages RENAME file_id TO reading_id;
ALTER TABLE pages ADD FOREIGN KEY (reading_id) REFERENCES readings ON DELETE CASCADE;
ALTER TABLE chunks DROP CONSTRAINT chunks_file_id_fkey;
ALTER TABLE chunks RENAME file_id TO reading_id;
ALTER TABLE chunks ADD FOREIGN KEY (reading_id) REFERENCES readings ON DELETE CASCADE;

-- The readings that questions are answered from.
CREATE VIEW newest_readings AS
    SELECT id, file_id, version, title, page_count, report, index_key FROM readings reading
    WHERE NOT EXISTS (SELECT FROM readings WHERE file_id = reading.file_id AND id > reading.id);
