-- Each admin's own token. Only its hash is kept. A revoked one keeps its row, so that the audit
-- log can still be read against the list.
CREATE TABLE admin_tokens (
    sha256 text PRIMARY KEY,
    name text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    revoked_at timestamptz
);
CREATE UNIQUE INDEX ON admin_tokens (lower(name)) WHERE revoked_at IS NULL;

-- `HR` and `hr` are one collection, spelled as it first was. A library from before this rule may
-- have both, so a name that is in use exactly as typed always means itself. A name that a channel
-- is bound to counts as in use, so that emptying `HR` never shows that channel `hr`.
CREATE INDEX ON documents (lower(collection));
CREATE FUNCTION collection_spelling(typed text) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT coalesce((
        SELECT name FROM (
            SELECT 'default'
            UNION ALL SELECT collection FROM documents
            UNION ALL SELECT unnest(collections) FROM channels
        ) in_use (name)
        WHERE lower(name) = lower(typed) ORDER BY name = typed DESC, name LIMIT 1
    ), typed)
$$;
