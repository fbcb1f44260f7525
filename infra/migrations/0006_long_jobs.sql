-- Work that takes too long for a turn or a request. Any replica can show it, run it or cancel it.
CREATE TABLE long_jobs (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    key text UNIQUE,  -- asking again under the same key finds the same job
    kind text NOT NULL,
    owner text NOT NULL,
    subject text NOT NULL,
    arguments jsonb NOT NULL,
    upload bigint,  -- the file that it works on, which is deleted when it ends
    state text NOT NULL DEFAULT 'waiting'
        CHECK (state IN ('waiting', 'running', 'done', 'failed', 'cancelled')),
    run integer NOT NULL DEFAULT 0,  -- only the latest run may write
    tries integer NOT NULL DEFAULT 0,
    done integer NOT NULL DEFAULT 0,
    total integer NOT NULL DEFAULT 0,
    result jsonb,
    error text,
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now()  -- a running job's sign of life
);
CREATE INDEX ON long_jobs (owner, id);

-- A password is never stored, so a locked file waits beside a copy that has been opened with it.
ALTER TABLE uploads ADD unlocked bytea;
ALTER TABLE uploads ALTER unlocked SET STORAGE EXTERNAL;

-- Files that the bot has made for someone.
CREATE TABLE result_files (
    token uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    owner text NOT NULL,
    name text NOT NULL,
    media_type text NOT NULL,
    content bytea NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);
ALTER TABLE result_files ALTER content SET STORAGE EXTERNAL;  -- a slice then needs no unpacking

-- A turn that adds files now has one stage, on the queue for long turns.
UPDATE turns SET stage = 'turn' WHERE stage = 'ingest';
UPDATE procrastinate_jobs SET task_name = 'turn', queue_name = replace(queue_name, 'ingest:', 'long:')
    WHERE task_name = 'ingest';
