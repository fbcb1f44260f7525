-- The queue wakes its workers only for a new job. One that waited for an earlier job of its thread,
-- or that was handed back, would otherwise have to be polled for many times a second.
CREATE FUNCTION wake_worker_of_next_job() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_notify('procrastinate_queue_v1#' || queue_name,
                      json_build_object('type', 'job_inserted', 'job_id', id)::text)
    FROM procrastinate_jobs WHERE lock = OLD.lock AND status = 'todo' ORDER BY id LIMIT 1;
    RETURN NULL;
END $$;

CREATE TRIGGER wake_worker_of_next_job AFTER DELETE OR UPDATE OF status ON procrastinate_jobs
    FOR EACH ROW WHEN (OLD.status = 'doing') EXECUTE FUNCTION wake_worker_of_next_job();

-- A job's history is deleted with it and never read, and writing it delays acknowledgements.
DROP TRIGGER procrastinate_trigger_status_events_insert_v1 ON procrastinate_jobs;
DROP TRIGGER procrastinate_trigger_status_events_update_v1 ON procrastinate_jobs;
