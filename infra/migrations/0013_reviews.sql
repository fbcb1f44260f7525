-- Each row of a review as soon as it is finished, so that a killed review goes on from there.
CREATE TABLE review_rows (
    job_id bigint NOT NULL REFERENCES long_jobs ON DELETE CASCADE,
    number integer NOT NULL,
    finding jsonb NOT NULL,
    PRIMARY KEY (job_id, number)
);
