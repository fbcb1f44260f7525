-- One accepted message and everything done about it, so that any replica can carry on.
CREATE TABLE turns (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    token uuid NOT NULL UNIQUE DEFAULT gen_random_uuid(),  -- names the turn in its buttons
    platform text NOT NULL,
    key text NOT NULL,
    thread text NOT NULL,
    sender text NOT NULL,
    message jsonb NOT NULL,
    received_at timestamptz NOT NULL DEFAULT now(),
    stage text NOT NULL DEFAULT 'turn' CHECK (stage IN ('turn', 'ingest', 'done')),
    run integer NOT NULL DEFAULT 0,  -- only the latest run may write
    tries integer NOT NULL DEFAULT 0,  -- at working out the reply
    placeholder text,
    reply jsonb,
    parts_sent integer NOT NULL DEFAULT 0,
    pictures_sent boolean NOT NULL DEFAULT false,
    UNIQUE (platform, key)
);
CREATE INDEX ON turns (thread, id);
CREATE INDEX ON turns (platform, sender, received_at);

-- Attachments between their download and their ingestion.
CREATE TABLE uploads (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    content bytea NOT NULL,
    received_at timestamptz NOT NULL DEFAULT now()
);
ALTER TABLE uploads ALTER content SET STORAGE EXTERNAL;

-- A confirmed plugin call. The row is written before the call, so that it is never repeated.
CREATE TABLE confirmed_calls (
    turn_id bigint PRIMARY KEY REFERENCES turns ON DELETE CASCADE,
    result jsonb
);

CREATE TABLE votes (
    turn_id bigint NOT NULL REFERENCES turns ON DELETE CASCADE,
    voter text NOT NULL,
    helpful boolean NOT NULL,
    PRIMARY KEY (turn_id, voter)
);

-- The agent's checkpoints, listed here so that they can be expired in either store.
CREATE TABLE memories (
    id text PRIMARY KEY,
    thread text NOT NULL,
    used_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON memories (thread);

CREATE TABLE channels (
    platform text NOT NULL,
    id text NOT NULL,
    collections text[] NOT NULL DEFAULT '{}',
    experts jsonb NOT NULL DEFAULT '[]',
    PRIMARY KEY (platform, id)
);

CREATE TABLE collections_with_plugins (collection text PRIMARY KEY);
