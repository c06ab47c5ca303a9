SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE SCHEMA upgrade_fixture_bot;


CREATE TYPE upgrade_fixture_bot.procrastinate_job_event_type AS ENUM (
    'deferred',
    'started',
    'deferred_for_retry',
    'failed',
    'succeeded',
    'cancelled',
    'abort_requested',
    'aborted',
    'scheduled',
    'retried'
);


CREATE TYPE upgrade_fixture_bot.procrastinate_job_status AS ENUM (
    'todo',
    'doing',
    'succeeded',
    'failed',
    'cancelled',
    'aborting',
    'aborted'
);


CREATE TYPE upgrade_fixture_bot.procrastinate_job_to_defer_v1 AS (
	queue_name character varying,
	task_name character varying,
	priority integer,
	lock text,
	queueing_lock text,
	args jsonb,
	scheduled_at timestamp with time zone
);


CREATE FUNCTION upgrade_fixture_bot.procrastinate_cancel_job_v1(job_id bigint, abort boolean, delete_job boolean) RETURNS bigint
    LANGUAGE plpgsql
    AS $$
DECLARE
    _job_id bigint;
BEGIN
    IF delete_job THEN
        DELETE FROM procrastinate_jobs
        WHERE id = job_id AND status = 'todo'
        RETURNING id INTO _job_id;
    END IF;
    IF _job_id IS NULL THEN
        IF abort THEN
            UPDATE procrastinate_jobs
            SET abort_requested = true,
                status = CASE status
                    WHEN 'todo' THEN 'cancelled'::procrastinate_job_status ELSE status
                END
            WHERE id = job_id AND status IN ('todo', 'doing')
            RETURNING id INTO _job_id;
        ELSE
            UPDATE procrastinate_jobs
            SET status = 'cancelled'::procrastinate_job_status
            WHERE id = job_id AND status = 'todo'
            RETURNING id INTO _job_id;
        END IF;
    END IF;
    RETURN _job_id;
END;
$$;


CREATE FUNCTION upgrade_fixture_bot.procrastinate_defer_jobs_v1(jobs upgrade_fixture_bot.procrastinate_job_to_defer_v1[]) RETURNS bigint[]
    LANGUAGE plpgsql
    AS $$
DECLARE
    job_ids bigint[];
BEGIN
    WITH inserted_jobs AS (
        INSERT INTO procrastinate_jobs (queue_name, task_name, priority, lock, queueing_lock, args, scheduled_at)
        SELECT (job).queue_name,
               (job).task_name,
               (job).priority,
               (job).lock,
               (job).queueing_lock,
               (job).args,
               (job).scheduled_at
        FROM unnest(jobs) AS job
        RETURNING id
    )
    SELECT array_agg(id) FROM inserted_jobs INTO job_ids;

    RETURN job_ids;
END;
$$;


CREATE FUNCTION upgrade_fixture_bot.procrastinate_defer_periodic_job_v2(_queue_name character varying, _lock character varying, _queueing_lock character varying, _task_name character varying, _priority integer, _periodic_id character varying, _defer_timestamp bigint, _args jsonb) RETURNS bigint
    LANGUAGE plpgsql
    AS $$
DECLARE
	_job_id bigint;
	_defer_id bigint;
BEGIN
    INSERT
        INTO procrastinate_periodic_defers (task_name, periodic_id, defer_timestamp)
        VALUES (_task_name, _periodic_id, _defer_timestamp)
        ON CONFLICT DO NOTHING
        RETURNING id into _defer_id;

    IF _defer_id IS NULL THEN
        RETURN NULL;
    END IF;

    UPDATE procrastinate_periodic_defers
        SET job_id = (
            SELECT COALESCE((
                SELECT unnest(procrastinate_defer_jobs_v1(
                    ARRAY[
                        ROW(
                            _queue_name,
                            _task_name,
                            _priority,
                            _lock,
                            _queueing_lock,
                            _args,
                            NULL::timestamptz
                        )
                    ]::procrastinate_job_to_defer_v1[]
                ))
            ), NULL)
        )
        WHERE id = _defer_id
        RETURNING job_id INTO _job_id;

    DELETE
        FROM procrastinate_periodic_defers
        USING (
            SELECT id
            FROM procrastinate_periodic_defers
            WHERE procrastinate_periodic_defers.task_name = _task_name
            AND procrastinate_periodic_defers.periodic_id = _periodic_id
            AND procrastinate_periodic_defers.defer_timestamp < _defer_timestamp
            ORDER BY id
            FOR UPDATE
        ) to_delete
        WHERE procrastinate_periodic_defers.id = to_delete.id;

    RETURN _job_id;
END;
$$;


CREATE TABLE upgrade_fixture_bot.procrastinate_jobs (
    id bigint NOT NULL,
    queue_name character varying(128) NOT NULL,
    task_name character varying(128) NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    lock text,
    queueing_lock text,
    args jsonb DEFAULT '{}'::jsonb NOT NULL,
    status upgrade_fixture_bot.procrastinate_job_status DEFAULT 'todo'::upgrade_fixture_bot.procrastinate_job_status NOT NULL,
    scheduled_at timestamp with time zone,
    attempts integer DEFAULT 0 NOT NULL,
    abort_requested boolean DEFAULT false NOT NULL,
    worker_id bigint,
    CONSTRAINT check_not_todo_abort_requested CHECK ((NOT ((status = 'todo'::upgrade_fixture_bot.procrastinate_job_status) AND (abort_requested = true))))
);


CREATE FUNCTION upgrade_fixture_bot.procrastinate_fetch_job_v2(target_queue_names character varying[], p_worker_id bigint) RETURNS upgrade_fixture_bot.procrastinate_jobs
    LANGUAGE plpgsql
    AS $$
DECLARE
	found_jobs procrastinate_jobs;
BEGIN
    WITH candidate AS (
        SELECT jobs.*
            FROM procrastinate_jobs AS jobs
            WHERE
                -- reject the job if its lock has earlier or higher priority jobs
                NOT EXISTS (
                    SELECT 1
                        FROM procrastinate_jobs AS other_jobs
                        WHERE
                            jobs.lock IS NOT NULL
                            AND other_jobs.lock = jobs.lock
                            AND (
                                -- job with same lock is already running
                                other_jobs.status = 'doing'
                                OR
                                -- job with same lock is waiting and has higher priority (or same priority but was queued first)
                                (
                                    other_jobs.status = 'todo'
                                    AND (
                                        other_jobs.priority > jobs.priority
                                        OR (
                                        other_jobs.priority = jobs.priority
                                        AND other_jobs.id < jobs.id
                                        )
                                    )
                                )
                            )
                )
                AND jobs.status = 'todo'
                AND (target_queue_names IS NULL OR jobs.queue_name = ANY( target_queue_names ))
                AND (jobs.scheduled_at IS NULL OR jobs.scheduled_at <= now())
            ORDER BY jobs.priority DESC, jobs.id ASC LIMIT 1
            FOR UPDATE OF jobs SKIP LOCKED
    )
    UPDATE procrastinate_jobs
        SET status = 'doing', worker_id = p_worker_id
        FROM candidate
        WHERE procrastinate_jobs.id = candidate.id
        RETURNING procrastinate_jobs.* INTO found_jobs;

 RETURN found_jobs;
END;
$$;


CREATE FUNCTION upgrade_fixture_bot.procrastinate_finish_job_v1(job_id bigint, end_status upgrade_fixture_bot.procrastinate_job_status, delete_job boolean) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    _job_id bigint;
BEGIN
    IF end_status NOT IN ('succeeded', 'failed', 'aborted') THEN
        RAISE 'End status should be either "succeeded", "failed" or "aborted" (job id: %)', job_id;
    END IF;
    IF delete_job THEN
        DELETE FROM procrastinate_jobs
        WHERE id = job_id AND status IN ('todo', 'doing')
        RETURNING id INTO _job_id;
    ELSE
        UPDATE procrastinate_jobs
        SET status = end_status,
            abort_requested = false,
            attempts = CASE status
                WHEN 'doing' THEN attempts + 1 ELSE attempts
            END
        WHERE id = job_id AND status IN ('todo', 'doing')
        RETURNING id INTO _job_id;
    END IF;
    IF _job_id IS NULL THEN
        RAISE 'Job was not found or not in "doing" or "todo" status (job id: %)', job_id;
    END IF;
END;
$$;


CREATE FUNCTION upgrade_fixture_bot.procrastinate_notify_queue_abort_job_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    payload TEXT;
BEGIN
    SELECT json_build_object('type', 'abort_job_requested', 'job_id', NEW.id)::text INTO payload;
	PERFORM pg_notify('procrastinate_queue_v1#' || NEW.queue_name, payload);
	PERFORM pg_notify('procrastinate_any_queue_v1', payload);
	RETURN NEW;
END;
$$;


CREATE FUNCTION upgrade_fixture_bot.procrastinate_notify_queue_job_inserted_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    payload TEXT;
BEGIN
    SELECT json_build_object('type', 'job_inserted', 'job_id', NEW.id)::text INTO payload;
	PERFORM pg_notify('procrastinate_queue_v1#' || NEW.queue_name, payload);
	PERFORM pg_notify('procrastinate_any_queue_v1', payload);
	RETURN NEW;
END;
$$;


CREATE FUNCTION upgrade_fixture_bot.procrastinate_prune_stalled_workers_v1(seconds_since_heartbeat double precision) RETURNS TABLE(worker_id bigint)
    LANGUAGE plpgsql
    AS $$
BEGIN
    RETURN QUERY
    DELETE FROM procrastinate_workers
    WHERE last_heartbeat < NOW() - (seconds_since_heartbeat || 'SECOND')::INTERVAL
    RETURNING procrastinate_workers.id;
END;
$$;


CREATE FUNCTION upgrade_fixture_bot.procrastinate_register_worker_v1() RETURNS TABLE(worker_id bigint)
    LANGUAGE plpgsql
    AS $$
BEGIN
    RETURN QUERY
    INSERT INTO procrastinate_workers DEFAULT VALUES
    RETURNING procrastinate_workers.id;
END;
$$;


CREATE FUNCTION upgrade_fixture_bot.procrastinate_retry_job_v1(job_id bigint, retry_at timestamp with time zone, new_priority integer, new_queue_name character varying, new_lock character varying) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    _job_id bigint;
    _abort_requested boolean;
BEGIN
    SELECT abort_requested FROM procrastinate_jobs
    WHERE id = job_id AND status = 'doing'
    FOR UPDATE
    INTO _abort_requested;
    IF _abort_requested THEN
        UPDATE procrastinate_jobs
        SET status = 'failed'::procrastinate_job_status
        WHERE id = job_id AND status = 'doing'
        RETURNING id INTO _job_id;
    ELSE
        UPDATE procrastinate_jobs
        SET status = 'todo'::procrastinate_job_status,
            attempts = attempts + 1,
            scheduled_at = retry_at,
            priority = COALESCE(new_priority, priority),
            queue_name = COALESCE(new_queue_name, queue_name),
            lock = COALESCE(new_lock, lock)
        WHERE id = job_id AND status = 'doing'
        RETURNING id INTO _job_id;
    END IF;

    IF _job_id IS NULL THEN
        RAISE 'Job was not found or not in "doing" status (job id: %)', job_id;
    END IF;
END;
$$;


CREATE FUNCTION upgrade_fixture_bot.procrastinate_retry_job_v2(job_id bigint, retry_at timestamp with time zone, new_priority integer, new_queue_name character varying, new_lock character varying) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    _job_id bigint;
    _abort_requested boolean;
    _current_status procrastinate_job_status;
BEGIN
    SELECT status, abort_requested FROM procrastinate_jobs
    WHERE id = job_id AND status IN ('doing', 'failed')
    FOR UPDATE
    INTO _current_status, _abort_requested;
    IF _current_status = 'doing' AND _abort_requested THEN
        UPDATE procrastinate_jobs
        SET status = 'failed'::procrastinate_job_status
        WHERE id = job_id AND status = 'doing'
        RETURNING id INTO _job_id;
    ELSE
        UPDATE procrastinate_jobs
        SET status = 'todo'::procrastinate_job_status,
            attempts = attempts + 1,
            scheduled_at = retry_at,
            priority = COALESCE(new_priority, priority),
            queue_name = COALESCE(new_queue_name, queue_name),
            lock = COALESCE(new_lock, lock)
        WHERE id = job_id AND status IN ('doing', 'failed')
        RETURNING id INTO _job_id;
    END IF;

    IF _job_id IS NULL THEN
        RAISE 'Job was not found or has an invalid status to retry (job id: %)', job_id;
    END IF;

END;
$$;


CREATE FUNCTION upgrade_fixture_bot.procrastinate_trigger_abort_requested_events_procedure_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO procrastinate_events(job_id, type)
        VALUES (NEW.id, 'abort_requested'::procrastinate_job_event_type);
    RETURN NEW;
END;
$$;


CREATE FUNCTION upgrade_fixture_bot.procrastinate_trigger_function_scheduled_events_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO procrastinate_events(job_id, type, at)
        VALUES (NEW.id, 'scheduled'::procrastinate_job_event_type, NEW.scheduled_at);

	RETURN NEW;
END;
$$;


CREATE FUNCTION upgrade_fixture_bot.procrastinate_trigger_function_status_events_insert_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO procrastinate_events(job_id, type)
        VALUES (NEW.id, 'deferred'::procrastinate_job_event_type);
	RETURN NEW;
END;
$$;


CREATE FUNCTION upgrade_fixture_bot.procrastinate_trigger_function_status_events_update_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    WITH t AS (
        SELECT CASE
            WHEN OLD.status = 'todo'::procrastinate_job_status
                AND NEW.status = 'doing'::procrastinate_job_status
                THEN 'started'::procrastinate_job_event_type
            WHEN OLD.status = 'doing'::procrastinate_job_status
                AND NEW.status = 'todo'::procrastinate_job_status
                THEN 'deferred_for_retry'::procrastinate_job_event_type
            WHEN OLD.status = 'doing'::procrastinate_job_status
                AND NEW.status = 'failed'::procrastinate_job_status
                THEN 'failed'::procrastinate_job_event_type
            WHEN OLD.status = 'doing'::procrastinate_job_status
                AND NEW.status = 'succeeded'::procrastinate_job_status
                THEN 'succeeded'::procrastinate_job_event_type
            WHEN OLD.status = 'todo'::procrastinate_job_status
                AND (
                    NEW.status = 'cancelled'::procrastinate_job_status
                    OR NEW.status = 'failed'::procrastinate_job_status
                    OR NEW.status = 'succeeded'::procrastinate_job_status
                )
                THEN 'cancelled'::procrastinate_job_event_type
            WHEN OLD.status = 'doing'::procrastinate_job_status
                AND NEW.status = 'aborted'::procrastinate_job_status
                THEN 'aborted'::procrastinate_job_event_type
            WHEN OLD.status = 'failed'::procrastinate_job_status
                AND NEW.status = 'todo'::procrastinate_job_status
                THEN 'retried'::procrastinate_job_event_type
            ELSE NULL
        END as event_type
    )
    INSERT INTO procrastinate_events(job_id, type)
        SELECT NEW.id, t.event_type
        FROM t
        WHERE t.event_type IS NOT NULL;
	RETURN NEW;
END;
$$;


CREATE FUNCTION upgrade_fixture_bot.procrastinate_unlink_periodic_defers_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    UPDATE procrastinate_periodic_defers
    SET job_id = NULL
    WHERE job_id = OLD.id;
    RETURN OLD;
END;
$$;


CREATE FUNCTION upgrade_fixture_bot.procrastinate_unregister_worker_v1(worker_id bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM procrastinate_workers
    WHERE id = worker_id;
END;
$$;


CREATE FUNCTION upgrade_fixture_bot.procrastinate_update_heartbeat_v1(worker_id bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    UPDATE procrastinate_workers
    SET last_heartbeat = NOW()
    WHERE id = worker_id;
END;
$$;


CREATE TABLE upgrade_fixture_bot.alembic_version (
    version_num character varying(32) NOT NULL
);


CREATE TABLE upgrade_fixture_bot.files (
    id text NOT NULL,
    run_id text NOT NULL,
    content bytea NOT NULL
);


CREATE TABLE upgrade_fixture_bot.inputs (
    key text NOT NULL,
    at double precision NOT NULL,
    queued_for text,
    request text
);


CREATE TABLE upgrade_fixture_bot.links (
    digest text NOT NULL,
    console text NOT NULL,
    attachment text NOT NULL,
    expires double precision NOT NULL
);


CREATE TABLE upgrade_fixture_bot.posts (
    thread_id text NOT NULL,
    slot text NOT NULL,
    ts text NOT NULL
);


CREATE TABLE upgrade_fixture_bot.procrastinate_events (
    id bigint NOT NULL,
    job_id bigint NOT NULL,
    type upgrade_fixture_bot.procrastinate_job_event_type,
    at timestamp with time zone DEFAULT now()
);


CREATE SEQUENCE upgrade_fixture_bot.procrastinate_events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE upgrade_fixture_bot.procrastinate_events_id_seq OWNED BY upgrade_fixture_bot.procrastinate_events.id;


CREATE SEQUENCE upgrade_fixture_bot.procrastinate_jobs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE upgrade_fixture_bot.procrastinate_jobs_id_seq OWNED BY upgrade_fixture_bot.procrastinate_jobs.id;


CREATE TABLE upgrade_fixture_bot.procrastinate_periodic_defers (
    id bigint NOT NULL,
    task_name character varying(128) NOT NULL,
    defer_timestamp bigint,
    job_id bigint,
    periodic_id character varying(128) DEFAULT ''::character varying NOT NULL
);


CREATE SEQUENCE upgrade_fixture_bot.procrastinate_periodic_defers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE upgrade_fixture_bot.procrastinate_periodic_defers_id_seq OWNED BY upgrade_fixture_bot.procrastinate_periodic_defers.id;


CREATE TABLE upgrade_fixture_bot.procrastinate_workers (
    id bigint NOT NULL,
    last_heartbeat timestamp with time zone DEFAULT now() NOT NULL
);


ALTER TABLE upgrade_fixture_bot.procrastinate_workers ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME upgrade_fixture_bot.procrastinate_workers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


CREATE TABLE upgrade_fixture_bot.prompts (
    id text NOT NULL,
    run_id text NOT NULL,
    pause text NOT NULL,
    prompt text NOT NULL,
    hash text NOT NULL,
    opened double precision NOT NULL,
    deadline double precision NOT NULL,
    state text NOT NULL,
    stage integer NOT NULL,
    signers text NOT NULL,
    answer text,
    cursor text NOT NULL,
    reply text,
    decided_by text,
    decided_at double precision
);


CREATE TABLE upgrade_fixture_bot.runs (
    id text NOT NULL,
    thread_id text NOT NULL,
    console text NOT NULL,
    channel text NOT NULL,
    requester text NOT NULL,
    agent text NOT NULL,
    language text NOT NULL,
    request text NOT NULL,
    created double precision NOT NULL,
    state text NOT NULL,
    context_id text,
    task_id text,
    prompt_id text,
    delivery text NOT NULL,
    cancel_owed integer NOT NULL,
    due double precision,
    ended double precision,
    masks text DEFAULT ''::text NOT NULL
);


CREATE TABLE upgrade_fixture_bot.schedules (
    id text NOT NULL,
    owner text NOT NULL,
    console text NOT NULL,
    channel text NOT NULL,
    request text NOT NULL,
    language text NOT NULL,
    words text NOT NULL,
    rule text NOT NULL,
    zone text NOT NULL,
    created double precision NOT NULL,
    due double precision NOT NULL,
    refusal text
);


CREATE TABLE upgrade_fixture_bot.tallies (
    person text NOT NULL,
    since double precision NOT NULL,
    requests integer NOT NULL,
    open_at_most integer NOT NULL
);


CREATE TABLE upgrade_fixture_bot.threads (
    id text NOT NULL,
    console text NOT NULL,
    channel text NOT NULL,
    root text,
    head integer DEFAULT 0 NOT NULL,
    flushed integer DEFAULT 0 NOT NULL,
    step integer DEFAULT 0 NOT NULL,
    unsure integer DEFAULT 0 NOT NULL,
    parked text
);


CREATE TABLE upgrade_fixture_bot.timeline (
    thread_id text NOT NULL,
    seq integer NOT NULL,
    run_id text NOT NULL,
    key text,
    at double precision NOT NULL,
    kind text NOT NULL,
    data text NOT NULL
);


CREATE TABLE upgrade_fixture_bot.usage (
    day text NOT NULL,
    scope text NOT NULL,
    subject text NOT NULL,
    calls double precision NOT NULL,
    tokens double precision NOT NULL,
    cost double precision NOT NULL
);


ALTER TABLE ONLY upgrade_fixture_bot.procrastinate_events ALTER COLUMN id SET DEFAULT nextval('upgrade_fixture_bot.procrastinate_events_id_seq'::regclass);


ALTER TABLE ONLY upgrade_fixture_bot.procrastinate_jobs ALTER COLUMN id SET DEFAULT nextval('upgrade_fixture_bot.procrastinate_jobs_id_seq'::regclass);


ALTER TABLE ONLY upgrade_fixture_bot.procrastinate_periodic_defers ALTER COLUMN id SET DEFAULT nextval('upgrade_fixture_bot.procrastinate_periodic_defers_id_seq'::regclass);


INSERT INTO upgrade_fixture_bot.alembic_version VALUES ('004');


INSERT INTO upgrade_fixture_bot.inputs VALUES ('CGENERAL:1798869429.667496', 1798869429.7116036, NULL, NULL);
INSERT INTO upgrade_fixture_bot.inputs VALUES ('CGENERAL:1798869431.150149', 1798869431.1557148, NULL, NULL);
INSERT INTO upgrade_fixture_bot.inputs VALUES ('CGENERAL:1798869431.628949', 1798869431.6310182, NULL, NULL);


INSERT INTO upgrade_fixture_bot.posts VALUES ('CGENERAL:1798869429.667496', 'fb79f8bc5aa4cd84', '1798869431.149476');
INSERT INTO upgrade_fixture_bot.posts VALUES ('CGENERAL:1798869431.150149', '9f526c627570c008', '1798869431.617343');


INSERT INTO upgrade_fixture_bot.procrastinate_events VALUES (13, 7, 'deferred', '2027-01-02 05:57:11.634009+00');
INSERT INTO upgrade_fixture_bot.procrastinate_events VALUES (14, 7, 'started', '2027-01-02 05:57:11.636038+00');


INSERT INTO upgrade_fixture_bot.procrastinate_jobs VALUES (7, 'upgrade_fixture_bot.drive-slack', 'drive-slack', 0, 'drive-slack:a23912438b3882e1', 'drive-slack:a23912438b3882e1', '{"key": "a23912438b3882e1"}', 'doing', NULL, 0, false, 3);


INSERT INTO upgrade_fixture_bot.procrastinate_workers OVERRIDING SYSTEM VALUE VALUES (1, '2027-01-02 05:57:11.716177+00');
INSERT INTO upgrade_fixture_bot.procrastinate_workers OVERRIDING SYSTEM VALUE VALUES (2, '2027-01-02 05:57:11.718395+00');
INSERT INTO upgrade_fixture_bot.procrastinate_workers OVERRIDING SYSTEM VALUE VALUES (3, '2027-01-02 05:57:11.724513+00');


INSERT INTO upgrade_fixture_bot.prompts VALUES ('fb79f8bc5aa4cd84', '4e3bf6fe2aa3954a', 'a0344044-0e80-5353-9eaf-eb3ec78c7998@2027-01-02T05:57:11.115432Z', '{"dialect":"structured","kind":"question","text":"What should the function do? Describe it in a sentence, or paste Python code with an example such as `add(1, 2) == 3`.","choices":[],"fields":[],"takes_comment":false,"complaints":{},"asked_by":"manager","ref":{"id":"a0344044-0e80-5353-9eaf-eb3ec78c7998","schema":{"type":"object","properties":{"answer":{"type":"string"}},"required":["answer"]},"by_person":true}}', 'f43b72c0df987c1556dc1a857fa736c0b3e982703888e064eae32ae5e7b0ce7d', 1798869431.1203365, 1798955831.1203365, 'open', 0, '', NULL, '', NULL, NULL, NULL);
INSERT INTO upgrade_fixture_bot.prompts VALUES ('9f526c627570c008', 'e371182d2af9f3b1', 'cf4e0052-f6a5-5ec4-97c0-b004ff5c12ea@2027-01-02T05:57:11.600059Z', '{"dialect":"structured","kind":"approval","text":"Your pasted code passed review as it is.\n\n```python\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nReworks 0 · Reviews 1 · Brain rule · Calls 0 · Cost $0","choices":[],"fields":[],"takes_comment":true,"complaints":{},"asked_by":"manager","ref":{"id":"cf4e0052-f6a5-5ec4-97c0-b004ff5c12ea","schema":{"type":"object","properties":{"approved":{"type":"boolean"},"comment":{"type":"string"}},"required":["approved"]},"by_person":true}}', 'e03ac8f7a44e496d9afd131c7b33b12865e2ee470564e9d33801b45d42cd8a9d', 1798869431.6042824, 1798873031.6042824, 'open', 0, '', NULL, '', NULL, NULL, NULL);


INSERT INTO upgrade_fixture_bot.runs VALUES ('4e3bf6fe2aa3954a', 'CGENERAL:1798869429.667496', 'slack', 'CGENERAL', 'UREQUESTER', 'manager', 'en', '{"user":"UREQUESTER","text":"abc","files":[],"via":"","quote_before":"","quoted":""}', 1798869429.7116036, 'waiting', '43a02206-c374-4601-acfa-8b834c31bdfb', '4a6f05fa-8290-5a8b-8b0d-841077c19c67', 'fb79f8bc5aa4cd84', 'done', 0, 1798912631.1203365, NULL, '');
INSERT INTO upgrade_fixture_bot.runs VALUES ('e371182d2af9f3b1', 'CGENERAL:1798869431.150149', 'slack', 'CGENERAL', 'UREQUESTER', 'manager', 'en', '{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","files":[],"via":"","quote_before":"","quoted":""}', 1798869431.1557148, 'waiting', 'ad6f3d1f-c9b7-4d74-9176-ae4d0bb4186b', '2b14c979-b82b-5d10-963d-2d12b69f4f7c', '9f526c627570c008', 'done', 0, 1798871231.6042824, NULL, '');
INSERT INTO upgrade_fixture_bot.runs VALUES ('a23912438b3882e1', 'CGENERAL:1798869431.628949', 'slack', 'CGENERAL', 'UREQUESTER', 'manager', 'en', '{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","files":[],"via":"","quote_before":"","quoted":""}', 1798869431.6310182, 'working', 'df040f46-b2d5-4005-8a95-24c34a5fdc00', 'ddf91f7a-214b-570f-b288-a4a5d98e8d9f', NULL, 'done', 0, 1798869476.6310182, NULL, '');


INSERT INTO upgrade_fixture_bot.tallies VALUES ('UREQUESTER', 1798869429.7116036, 3, 3);


INSERT INTO upgrade_fixture_bot.threads VALUES ('CGENERAL:1798869429.667496', 'slack', 'CGENERAL', '1798869429.667496', 2, 2, 0, 0, NULL);
INSERT INTO upgrade_fixture_bot.threads VALUES ('CGENERAL:1798869431.150149', 'slack', 'CGENERAL', '1798869431.150149', 5, 5, 0, 0, NULL);
INSERT INTO upgrade_fixture_bot.threads VALUES ('CGENERAL:1798869431.628949', 'slack', 'CGENERAL', '1798869431.628949', 3, 2, 0, 0, NULL);


INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798869429.667496', 1, '4e3bf6fe2aa3954a', NULL, 1798869429.7116036, 'request', '{"user":"UREQUESTER","text":"abc","via":"","agent":"manager"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798869429.667496', 2, '4e3bf6fe2aa3954a', NULL, 1798869431.1203365, 'prompt', '{"prompt":"fb79f8bc5aa4cd84","hash":"f43b72c0df987c1556dc1a857fa736c0b3e982703888e064eae32ae5e7b0ce7d","asks":"question"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798869431.150149', 1, 'e371182d2af9f3b1', NULL, 1798869431.1557148, 'request', '{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","via":"","agent":"manager"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798869431.150149', 2, 'e371182d2af9f3b1', 'cee5a10f-3fbc-5859-9dca-50bab2b7fd3d', 1798869431.249449, 'delegated', '{"by":"manager","to":"worker","skill":"implement_function"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798869431.150149', 3, 'e371182d2af9f3b1', '3f088fb8-b660-5aef-9453-31d5e6417e75', 1798869431.3264422, 'delegated', '{"by":"worker","to":"reviewer","skill":"review_code"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798869431.150149', 4, 'e371182d2af9f3b1', '45495580-9af2-54e8-88d4-77793851efa2', 1798869431.5809257, 'verdict', '{"by":"reviewer","round":1,"passed":true,"text":"This pass rests on your example.","code":"def add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798869431.150149', 5, 'e371182d2af9f3b1', NULL, 1798869431.6042824, 'prompt', '{"prompt":"9f526c627570c008","hash":"e03ac8f7a44e496d9afd131c7b33b12865e2ee470564e9d33801b45d42cd8a9d","asks":"approval"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798869431.628949', 1, 'a23912438b3882e1', NULL, 1798869431.6310182, 'request', '{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","via":"","agent":"manager"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798869431.628949', 2, 'a23912438b3882e1', 'a5c70687-f2c4-5a9e-a02a-041f59542cf0', 1798869431.7007287, 'delegated', '{"by":"manager","to":"worker","skill":"implement_function"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798869431.628949', 3, 'a23912438b3882e1', '1dfadf19-bcd5-5d31-bc29-33c81d0c5c6b', 1798869431.757067, 'delegated', '{"by":"worker","to":"reviewer","skill":"review_code"}');


SELECT pg_catalog.setval('upgrade_fixture_bot.procrastinate_events_id_seq', 16, true);


SELECT pg_catalog.setval('upgrade_fixture_bot.procrastinate_jobs_id_seq', 8, true);


SELECT pg_catalog.setval('upgrade_fixture_bot.procrastinate_periodic_defers_id_seq', 1, false);


SELECT pg_catalog.setval('upgrade_fixture_bot.procrastinate_workers_id_seq', 3, true);


ALTER TABLE ONLY upgrade_fixture_bot.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);


ALTER TABLE ONLY upgrade_fixture_bot.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (id);


ALTER TABLE ONLY upgrade_fixture_bot.inputs
    ADD CONSTRAINT inputs_pkey PRIMARY KEY (key);


ALTER TABLE ONLY upgrade_fixture_bot.links
    ADD CONSTRAINT links_pkey PRIMARY KEY (digest);


ALTER TABLE ONLY upgrade_fixture_bot.posts
    ADD CONSTRAINT posts_pkey PRIMARY KEY (thread_id, slot);


ALTER TABLE ONLY upgrade_fixture_bot.procrastinate_events
    ADD CONSTRAINT procrastinate_events_pkey PRIMARY KEY (id);


ALTER TABLE ONLY upgrade_fixture_bot.procrastinate_jobs
    ADD CONSTRAINT procrastinate_jobs_pkey PRIMARY KEY (id);


ALTER TABLE ONLY upgrade_fixture_bot.procrastinate_periodic_defers
    ADD CONSTRAINT procrastinate_periodic_defers_pkey PRIMARY KEY (id);


ALTER TABLE ONLY upgrade_fixture_bot.procrastinate_periodic_defers
    ADD CONSTRAINT procrastinate_periodic_defers_unique UNIQUE (task_name, periodic_id, defer_timestamp);


ALTER TABLE ONLY upgrade_fixture_bot.procrastinate_workers
    ADD CONSTRAINT procrastinate_workers_pkey PRIMARY KEY (id);


ALTER TABLE ONLY upgrade_fixture_bot.prompts
    ADD CONSTRAINT prompts_pkey PRIMARY KEY (id);


ALTER TABLE ONLY upgrade_fixture_bot.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);


ALTER TABLE ONLY upgrade_fixture_bot.schedules
    ADD CONSTRAINT schedules_pkey PRIMARY KEY (id);


ALTER TABLE ONLY upgrade_fixture_bot.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (person);


ALTER TABLE ONLY upgrade_fixture_bot.threads
    ADD CONSTRAINT threads_pkey PRIMARY KEY (id);


ALTER TABLE ONLY upgrade_fixture_bot.timeline
    ADD CONSTRAINT timeline_pkey PRIMARY KEY (thread_id, seq);


ALTER TABLE ONLY upgrade_fixture_bot.usage
    ADD CONSTRAINT usage_pkey PRIMARY KEY (day, scope, subject);


CREATE INDEX idx_procrastinate_jobs_worker_not_null ON upgrade_fixture_bot.procrastinate_jobs USING btree (worker_id) WHERE ((worker_id IS NOT NULL) AND (status = 'doing'::upgrade_fixture_bot.procrastinate_job_status));


CREATE INDEX idx_procrastinate_workers_last_heartbeat ON upgrade_fixture_bot.procrastinate_workers USING btree (last_heartbeat);


CREATE INDEX inputs_at ON upgrade_fixture_bot.inputs USING btree (at);


CREATE INDEX inputs_queued ON upgrade_fixture_bot.inputs USING btree (queued_for) WHERE (queued_for IS NOT NULL);


CREATE INDEX ix_files_run_id ON upgrade_fixture_bot.files USING btree (run_id);


CREATE INDEX ix_schedules_due ON upgrade_fixture_bot.schedules USING btree (due);


CREATE INDEX ix_schedules_owner ON upgrade_fixture_bot.schedules USING btree (owner);


CREATE INDEX links_expires ON upgrade_fixture_bot.links USING btree (expires);


CREATE INDEX procrastinate_events_job_id_fkey_v1 ON upgrade_fixture_bot.procrastinate_events USING btree (job_id);


CREATE INDEX procrastinate_jobs_id_lock_idx_v1 ON upgrade_fixture_bot.procrastinate_jobs USING btree (id, lock) WHERE (status = ANY (ARRAY['todo'::upgrade_fixture_bot.procrastinate_job_status, 'doing'::upgrade_fixture_bot.procrastinate_job_status]));


CREATE UNIQUE INDEX procrastinate_jobs_lock_idx_v1 ON upgrade_fixture_bot.procrastinate_jobs USING btree (lock) WHERE (status = 'doing'::upgrade_fixture_bot.procrastinate_job_status);


CREATE INDEX procrastinate_jobs_priority_idx_v1 ON upgrade_fixture_bot.procrastinate_jobs USING btree (priority DESC, id) WHERE (status = 'todo'::upgrade_fixture_bot.procrastinate_job_status);


CREATE INDEX procrastinate_jobs_queue_name_idx_v1 ON upgrade_fixture_bot.procrastinate_jobs USING btree (queue_name);


CREATE UNIQUE INDEX procrastinate_jobs_queueing_lock_idx_v1 ON upgrade_fixture_bot.procrastinate_jobs USING btree (queueing_lock) WHERE (status = 'todo'::upgrade_fixture_bot.procrastinate_job_status);


CREATE INDEX procrastinate_periodic_defers_job_id_fkey_v1 ON upgrade_fixture_bot.procrastinate_periodic_defers USING btree (job_id);


CREATE INDEX prompts_run ON upgrade_fixture_bot.prompts USING btree (run_id);


CREATE INDEX runs_busy ON upgrade_fixture_bot.runs USING btree (id) WHERE ((state = 'working'::text) OR (cancel_owed = 1));


CREATE INDEX runs_created ON upgrade_fixture_bot.runs USING btree (created);


CREATE INDEX runs_due ON upgrade_fixture_bot.runs USING btree (due) WHERE (due IS NOT NULL);


CREATE INDEX runs_open ON upgrade_fixture_bot.runs USING btree (requester, created) WHERE (ended IS NULL);


CREATE INDEX runs_requester ON upgrade_fixture_bot.runs USING btree (requester, created);


CREATE INDEX runs_thread ON upgrade_fixture_bot.runs USING btree (thread_id);


CREATE INDEX runs_unpruned ON upgrade_fixture_bot.runs USING btree (ended) WHERE ((ended IS NOT NULL) AND (COALESCE(task_id, id) <> ''::text));


CREATE INDEX runs_waiting ON upgrade_fixture_bot.runs USING btree (agent, due) WHERE (state = 'waiting'::text);


CREATE INDEX runs_waiting_for ON upgrade_fixture_bot.runs USING btree (requester, due) WHERE (state = 'waiting'::text);


CREATE INDEX runs_waiting_in ON upgrade_fixture_bot.runs USING btree (channel, due) WHERE (state = 'waiting'::text);


CREATE INDEX threads_behind ON upgrade_fixture_bot.threads USING btree (console) WHERE (flushed < head);


CREATE INDEX threads_opened ON upgrade_fixture_bot.threads USING btree (channel, root) WHERE (id <> ((channel || ':'::text) || root));


CREATE INDEX timeline_at ON upgrade_fixture_bot.timeline USING btree (at, thread_id, seq);


CREATE UNIQUE INDEX timeline_once ON upgrade_fixture_bot.timeline USING btree (run_id, key) WHERE (key IS NOT NULL);


CREATE TRIGGER procrastinate_jobs_notify_queue_job_aborted_v1 AFTER UPDATE OF abort_requested ON upgrade_fixture_bot.procrastinate_jobs FOR EACH ROW WHEN (((old.abort_requested = false) AND (new.abort_requested = true) AND (new.status = 'doing'::upgrade_fixture_bot.procrastinate_job_status))) EXECUTE FUNCTION upgrade_fixture_bot.procrastinate_notify_queue_abort_job_v1();


CREATE TRIGGER procrastinate_jobs_notify_queue_job_inserted_v1 AFTER INSERT ON upgrade_fixture_bot.procrastinate_jobs FOR EACH ROW WHEN ((new.status = 'todo'::upgrade_fixture_bot.procrastinate_job_status)) EXECUTE FUNCTION upgrade_fixture_bot.procrastinate_notify_queue_job_inserted_v1();


CREATE TRIGGER procrastinate_trigger_abort_requested_events_v1 AFTER UPDATE OF abort_requested ON upgrade_fixture_bot.procrastinate_jobs FOR EACH ROW WHEN ((new.abort_requested = true)) EXECUTE FUNCTION upgrade_fixture_bot.procrastinate_trigger_abort_requested_events_procedure_v1();


CREATE TRIGGER procrastinate_trigger_delete_jobs_v1 BEFORE DELETE ON upgrade_fixture_bot.procrastinate_jobs FOR EACH ROW EXECUTE FUNCTION upgrade_fixture_bot.procrastinate_unlink_periodic_defers_v1();


CREATE TRIGGER procrastinate_trigger_scheduled_events_v1 AFTER INSERT OR UPDATE ON upgrade_fixture_bot.procrastinate_jobs FOR EACH ROW WHEN (((new.scheduled_at IS NOT NULL) AND (new.status = 'todo'::upgrade_fixture_bot.procrastinate_job_status))) EXECUTE FUNCTION upgrade_fixture_bot.procrastinate_trigger_function_scheduled_events_v1();


CREATE TRIGGER procrastinate_trigger_status_events_insert_v1 AFTER INSERT ON upgrade_fixture_bot.procrastinate_jobs FOR EACH ROW WHEN ((new.status = 'todo'::upgrade_fixture_bot.procrastinate_job_status)) EXECUTE FUNCTION upgrade_fixture_bot.procrastinate_trigger_function_status_events_insert_v1();


CREATE TRIGGER procrastinate_trigger_status_events_update_v1 AFTER UPDATE OF status ON upgrade_fixture_bot.procrastinate_jobs FOR EACH ROW EXECUTE FUNCTION upgrade_fixture_bot.procrastinate_trigger_function_status_events_update_v1();


ALTER TABLE ONLY upgrade_fixture_bot.procrastinate_events
    ADD CONSTRAINT procrastinate_events_job_id_fkey FOREIGN KEY (job_id) REFERENCES upgrade_fixture_bot.procrastinate_jobs(id) ON DELETE CASCADE;


ALTER TABLE ONLY upgrade_fixture_bot.procrastinate_jobs
    ADD CONSTRAINT procrastinate_jobs_worker_id_fkey FOREIGN KEY (worker_id) REFERENCES upgrade_fixture_bot.procrastinate_workers(id) ON DELETE SET NULL;


ALTER TABLE ONLY upgrade_fixture_bot.procrastinate_periodic_defers
    ADD CONSTRAINT procrastinate_periodic_defers_job_id_fkey FOREIGN KEY (job_id) REFERENCES upgrade_fixture_bot.procrastinate_jobs(id);


