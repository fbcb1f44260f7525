-- A folder or a remote that a collection is kept in step with, and how its last pass went.
CREATE TABLE sources (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    key text NOT NULL,  -- a hash, since a remote's address may hold a secret
    name text NOT NULL,
    collection text NOT NULL,
    passed_at timestamptz,
    counts jsonb NOT NULL DEFAULT '{}',
    error text,
    UNIQUE (key, collection)
);

-- Each file as a pass last saw it. A document that an admin removed stays listed here, which is
-- why it stays removed until its file changes.
CREATE TABLE source_files (
    source_id bigint NOT NULL REFERENCES sources ON DELETE CASCADE,
    path text NOT NULL,
    fingerprint text NOT NULL,  -- its size and time; empty if the next pass should try again
    sha256 text NOT NULL,
    document_ids bigint[] NOT NULL,  -- several for an archive
    refusal text,
    PRIMARY KEY (source_id, path)
);
CREATE INDEX ON source_files USING gin (document_ids);

-- Totals alone, so that they outlive the conversations and name no person.
CREATE TABLE usage (
    month text NOT NULL,  -- such as 2026-12, in UTC
    platform text NOT NULL,
    channel text NOT NULL,  -- empty for private chats
    collections text[] NOT NULL,
    questions bigint NOT NULL,
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    PRIMARY KEY (month, platform, channel, collections)
);

-- Earlier turns know only their total of tokens, which is counted as input. Restoring a backup
-- that is older than this table calls the procedure too.
CREATE PROCEDURE count_earlier_turns() LANGUAGE sql AS $$
    INSERT INTO usage
    SELECT to_char(received_at AT TIME ZONE 'UTC', 'YYYY-MM'), platform,
           CASE WHEN message#>>'{origin,direct}' = 'true' THEN '' ELSE message#>>'{origin,channel}' END,
           ARRAY(SELECT jsonb_array_elements_text(reply->'collections')),
           count(*), sum((reply#>>'{usage,tokens}')::bigint), 0
    FROM turns WHERE reply->>'outcome' IN ('answered', 'unanswered') GROUP BY 1, 2, 3, 4
$$;
CALL count_earlier_turns();
