-- Each page's text, cut where its section changes: what outlines and lists of occurrences are
-- read from. core/whole/stretches.py derives it from `pages`, so it is not backed up.
CREATE TABLE stretches (
    reading_id bigint NOT NULL REFERENCES readings ON DELETE CASCADE,
    page integer NOT NULL,
    start integer NOT NULL,  -- offsets in the page's text
    stop integer NOT NULL,
    label text,
    role text NOT NULL,
    section integer NOT NULL,  -- counted from 1 in each reading; 0 is the text under no heading
    headings text NOT NULL,  -- the section's and those above it, one to a line
    as_printed text NOT NULL,
    folded text NOT NULL,
    PRIMARY KEY (reading_id, page, start)
) WITH (toast_tuple_target = 8160);
-- Every search reads these two, and unpacking them would take longer than searching them.
ALTER TABLE stretches ALTER as_printed SET STORAGE EXTERNAL, ALTER folded SET STORAGE EXTERNAL;
