-- How well a hosted embedding model did on this library (core/search/embedder_trial.py).
-- Like the vectors, it is left out of backups and made again.
CREATE TABLE embedder_trials (
    vector_table text PRIMARY KEY,
    page_count integer NOT NULL,  -- of the library at the time
    share_found real NOT NULL
);
