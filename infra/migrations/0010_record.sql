-- Whatever is about an answer goes when its turn does, by age or because its asker is erased.

-- Outdated answers whose thread has been told.
CREATE TABLE outdated_notices (turn_id bigint PRIMARY KEY REFERENCES turns ON DELETE CASCADE);

-- A channel or private chat that hears of a document's new editions. The document is named by an
-- edition, because editions keep their ids when two documents are joined.
CREATE TABLE watches (
    place text NOT NULL,  -- the thread that stands for the channel as a whole
    edition_id bigint NOT NULL REFERENCES editions ON DELETE CASCADE,  -- the last that it heard of
    message jsonb NOT NULL,  -- where to post, and in which language
    since timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (place, edition_id)
);

-- Questions for which someone pressed "Ask a person".
CREATE TABLE person_requests (
    turn_id bigint PRIMARY KEY REFERENCES turns ON DELETE CASCADE,
    requested_at timestamptz NOT NULL DEFAULT now(),
    is_open boolean NOT NULL DEFAULT true
);

-- An answer that a person has approved or corrected.
CREATE TABLE approvals (
    turn_id bigint PRIMARY KEY REFERENCES turns ON DELETE CASCADE,
    correction text,
    approved_by text NOT NULL,  -- as the label shows it
    approved_at timestamptz NOT NULL DEFAULT now(),
    topic text,  -- finds the same question again; NULL where the answer is for its thread alone
    editions bigint[] NOT NULL,  -- of its sources, which it is known to hold for
    withdrawn text CHECK (withdrawn IN ('changed', 'removed', 'by_person', 'superseded'))
);
CREATE INDEX ON approvals USING hash (topic);
