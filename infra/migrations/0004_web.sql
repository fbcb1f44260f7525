-- Tokens that the operator left unset: made once, so that every replica accepts the same ones.
CREATE TABLE web_tokens (
    setting text PRIMARY KEY,
    token text NOT NULL
);

-- What a web turn has done so far, for whichever replica holds its request.
CREATE TABLE web_progress (
    turn_id bigint PRIMARY KEY REFERENCES turns ON DELETE CASCADE,
    steps text[] NOT NULL
);
