SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE SCHEMA upgrade_fixture_worker;


CREATE TYPE upgrade_fixture_worker.procrastinate_job_event_type AS ENUM (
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


CREATE TYPE upgrade_fixture_worker.procrastinate_job_status AS ENUM (
    'todo',
    'doing',
    'succeeded',
    'failed',
    'cancelled',
    'aborting',
    'aborted'
);


CREATE TYPE upgrade_fixture_worker.procrastinate_job_to_defer_v1 AS (
	queue_name character varying,
	task_name character varying,
	priority integer,
	lock text,
	queueing_lock text,
	args jsonb,
	scheduled_at timestamp with time zone
);


CREATE FUNCTION upgrade_fixture_worker.procrastinate_cancel_job_v1(job_id bigint, abort boolean, delete_job boolean) RETURNS bigint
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


CREATE FUNCTION upgrade_fixture_worker.procrastinate_defer_jobs_v1(jobs upgrade_fixture_worker.procrastinate_job_to_defer_v1[]) RETURNS bigint[]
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


CREATE FUNCTION upgrade_fixture_worker.procrastinate_defer_periodic_job_v2(_queue_name character varying, _lock character varying, _queueing_lock character varying, _task_name character varying, _priority integer, _periodic_id character varying, _defer_timestamp bigint, _args jsonb) RETURNS bigint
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


CREATE TABLE upgrade_fixture_worker.procrastinate_jobs (
    id bigint NOT NULL,
    queue_name character varying(128) NOT NULL,
    task_name character varying(128) NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    lock text,
    queueing_lock text,
    args jsonb DEFAULT '{}'::jsonb NOT NULL,
    status upgrade_fixture_worker.procrastinate_job_status DEFAULT 'todo'::upgrade_fixture_worker.procrastinate_job_status NOT NULL,
    scheduled_at timestamp with time zone,
    attempts integer DEFAULT 0 NOT NULL,
    abort_requested boolean DEFAULT false NOT NULL,
    worker_id bigint,
    CONSTRAINT check_not_todo_abort_requested CHECK ((NOT ((status = 'todo'::upgrade_fixture_worker.procrastinate_job_status) AND (abort_requested = true))))
);


CREATE FUNCTION upgrade_fixture_worker.procrastinate_fetch_job_v2(target_queue_names character varying[], p_worker_id bigint) RETURNS upgrade_fixture_worker.procrastinate_jobs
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


CREATE FUNCTION upgrade_fixture_worker.procrastinate_finish_job_v1(job_id bigint, end_status upgrade_fixture_worker.procrastinate_job_status, delete_job boolean) RETURNS void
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


CREATE FUNCTION upgrade_fixture_worker.procrastinate_notify_queue_abort_job_v1() RETURNS trigger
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


CREATE FUNCTION upgrade_fixture_worker.procrastinate_notify_queue_job_inserted_v1() RETURNS trigger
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


CREATE FUNCTION upgrade_fixture_worker.procrastinate_prune_stalled_workers_v1(seconds_since_heartbeat double precision) RETURNS TABLE(worker_id bigint)
    LANGUAGE plpgsql
    AS $$
BEGIN
    RETURN QUERY
    DELETE FROM procrastinate_workers
    WHERE last_heartbeat < NOW() - (seconds_since_heartbeat || 'SECOND')::INTERVAL
    RETURNING procrastinate_workers.id;
END;
$$;


CREATE FUNCTION upgrade_fixture_worker.procrastinate_register_worker_v1() RETURNS TABLE(worker_id bigint)
    LANGUAGE plpgsql
    AS $$
BEGIN
    RETURN QUERY
    INSERT INTO procrastinate_workers DEFAULT VALUES
    RETURNING procrastinate_workers.id;
END;
$$;


CREATE FUNCTION upgrade_fixture_worker.procrastinate_retry_job_v1(job_id bigint, retry_at timestamp with time zone, new_priority integer, new_queue_name character varying, new_lock character varying) RETURNS void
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


CREATE FUNCTION upgrade_fixture_worker.procrastinate_retry_job_v2(job_id bigint, retry_at timestamp with time zone, new_priority integer, new_queue_name character varying, new_lock character varying) RETURNS void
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


CREATE FUNCTION upgrade_fixture_worker.procrastinate_trigger_abort_requested_events_procedure_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO procrastinate_events(job_id, type)
        VALUES (NEW.id, 'abort_requested'::procrastinate_job_event_type);
    RETURN NEW;
END;
$$;


CREATE FUNCTION upgrade_fixture_worker.procrastinate_trigger_function_scheduled_events_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO procrastinate_events(job_id, type, at)
        VALUES (NEW.id, 'scheduled'::procrastinate_job_event_type, NEW.scheduled_at);

	RETURN NEW;
END;
$$;


CREATE FUNCTION upgrade_fixture_worker.procrastinate_trigger_function_status_events_insert_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO procrastinate_events(job_id, type)
        VALUES (NEW.id, 'deferred'::procrastinate_job_event_type);
	RETURN NEW;
END;
$$;


CREATE FUNCTION upgrade_fixture_worker.procrastinate_trigger_function_status_events_update_v1() RETURNS trigger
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


CREATE FUNCTION upgrade_fixture_worker.procrastinate_unlink_periodic_defers_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    UPDATE procrastinate_periodic_defers
    SET job_id = NULL
    WHERE job_id = OLD.id;
    RETURN OLD;
END;
$$;


CREATE FUNCTION upgrade_fixture_worker.procrastinate_unregister_worker_v1(worker_id bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM procrastinate_workers
    WHERE id = worker_id;
END;
$$;


CREATE FUNCTION upgrade_fixture_worker.procrastinate_update_heartbeat_v1(worker_id bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    UPDATE procrastinate_workers
    SET last_heartbeat = NOW()
    WHERE id = worker_id;
END;
$$;


CREATE TABLE upgrade_fixture_worker.alembic_version (
    version_num character varying(32) NOT NULL
);


CREATE TABLE upgrade_fixture_worker.checkpoint_blobs (
    thread_id text NOT NULL,
    checkpoint_ns text DEFAULT ''::text NOT NULL,
    channel text NOT NULL,
    version text NOT NULL,
    type text NOT NULL,
    blob bytea
);


CREATE TABLE upgrade_fixture_worker.checkpoint_migrations (
    v integer NOT NULL
);


CREATE TABLE upgrade_fixture_worker.checkpoint_writes (
    thread_id text NOT NULL,
    checkpoint_ns text DEFAULT ''::text NOT NULL,
    checkpoint_id text NOT NULL,
    task_id text NOT NULL,
    idx integer NOT NULL,
    channel text NOT NULL,
    type text,
    blob bytea NOT NULL,
    task_path text DEFAULT ''::text NOT NULL
);


CREATE TABLE upgrade_fixture_worker.checkpoints (
    thread_id text NOT NULL,
    checkpoint_ns text DEFAULT ''::text NOT NULL,
    checkpoint_id text NOT NULL,
    parent_checkpoint_id text,
    type text,
    checkpoint jsonb NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL
);


CREATE TABLE upgrade_fixture_worker.children (
    task_id text NOT NULL,
    message_id text NOT NULL,
    delegate text NOT NULL,
    child_id text,
    ended integer DEFAULT 0 NOT NULL
);


CREATE TABLE upgrade_fixture_worker.messages (
    task_id text NOT NULL,
    number integer NOT NULL,
    sender text NOT NULL,
    id text NOT NULL,
    answers text,
    body bytea NOT NULL
);


CREATE TABLE upgrade_fixture_worker.procrastinate_events (
    id bigint NOT NULL,
    job_id bigint NOT NULL,
    type upgrade_fixture_worker.procrastinate_job_event_type,
    at timestamp with time zone DEFAULT now()
);


CREATE SEQUENCE upgrade_fixture_worker.procrastinate_events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE upgrade_fixture_worker.procrastinate_events_id_seq OWNED BY upgrade_fixture_worker.procrastinate_events.id;


CREATE SEQUENCE upgrade_fixture_worker.procrastinate_jobs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE upgrade_fixture_worker.procrastinate_jobs_id_seq OWNED BY upgrade_fixture_worker.procrastinate_jobs.id;


CREATE TABLE upgrade_fixture_worker.procrastinate_periodic_defers (
    id bigint NOT NULL,
    task_name character varying(128) NOT NULL,
    defer_timestamp bigint,
    job_id bigint,
    periodic_id character varying(128) DEFAULT ''::character varying NOT NULL
);


CREATE SEQUENCE upgrade_fixture_worker.procrastinate_periodic_defers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE upgrade_fixture_worker.procrastinate_periodic_defers_id_seq OWNED BY upgrade_fixture_worker.procrastinate_periodic_defers.id;


CREATE TABLE upgrade_fixture_worker.procrastinate_workers (
    id bigint NOT NULL,
    last_heartbeat timestamp with time zone DEFAULT now() NOT NULL
);


ALTER TABLE upgrade_fixture_worker.procrastinate_workers ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME upgrade_fixture_worker.procrastinate_workers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


CREATE TABLE upgrade_fixture_worker.spending (
    task_id text NOT NULL,
    id text NOT NULL,
    step text,
    day text,
    said integer NOT NULL,
    calls integer NOT NULL,
    tokens bigint NOT NULL,
    cost double precision NOT NULL,
    result text
);


CREATE TABLE upgrade_fixture_worker.tasks (
    id text NOT NULL,
    caller text NOT NULL,
    context_id text NOT NULL,
    state text NOT NULL,
    said integer NOT NULL,
    status integer,
    artifact bytea,
    created bigint NOT NULL,
    updated bigint NOT NULL,
    swept integer DEFAULT 0 NOT NULL
);


ALTER TABLE ONLY upgrade_fixture_worker.procrastinate_events ALTER COLUMN id SET DEFAULT nextval('upgrade_fixture_worker.procrastinate_events_id_seq'::regclass);


ALTER TABLE ONLY upgrade_fixture_worker.procrastinate_jobs ALTER COLUMN id SET DEFAULT nextval('upgrade_fixture_worker.procrastinate_jobs_id_seq'::regclass);


ALTER TABLE ONLY upgrade_fixture_worker.procrastinate_periodic_defers ALTER COLUMN id SET DEFAULT nextval('upgrade_fixture_worker.procrastinate_periodic_defers_id_seq'::regclass);


INSERT INTO upgrade_fixture_worker.alembic_version VALUES ('002');


INSERT INTO upgrade_fixture_worker.checkpoint_blobs VALUES ('a6d7f3cc-f087-5142-b144-2e1db16bb4b6', '', '__start__', '00000000000000000000000000000001.0.2206100888807505', 'msgpack', '\x80');
INSERT INTO upgrade_fixture_worker.checkpoint_blobs VALUES ('a6d7f3cc-f087-5142-b144-2e1db16bb4b6', '', 'current', '00000000000000000000000000000003.0.11453235253067151', 'msgpack', '\x8da4636f6465d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a86578616d706c657391ae61646428322c203329203d3d2035a57465737473a0a6726563697065a0a6706173746564d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a677616e746564ab7265766965772074686973a862795f6d6f64656cc2a8646973707574656490a764726f7070656490a5656469747390a772656e616d657380a776657264696374c0a66a7564676564a0');
INSERT INTO upgrade_fixture_worker.checkpoint_blobs VALUES ('a6d7f3cc-f087-5142-b144-2e1db16bb4b6', '', 'outcome', '00000000000000000000000000000004.0.2666280367667829', 'msgpack', '\x83a57374617465a9636f6d706c65746564a474657874d948606060707974686f6e0a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a606060a46461746183a564726166748da4636f6465d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a86578616d706c657391ae61646428322c203329203d3d2035a57465737473a0a6726563697065a0a6706173746564d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a677616e746564ab7265766965772074686973a862795f6d6f64656cc2a8646973707574656490a764726f7070656490a5656469747390a772656e616d657380a77665726469637486a6706173736564c3a474657874d920546869732070617373207265737473206f6e20796f7572206578616d706c652ea866696e64696e677390a661647669636590a8756e746573746564c2aa756e7265616461626c6590a66a7564676564d94037336264633834373839333332633231303230626236666361303736346138356637643665646564333165366537666436353234306133616532303762313061a773756d6d61727987a77265776f726b7300a77265766965777301a5627261696ea472756c65a563616c6c7300a6746f6b656e7300a4636f7374cb0000000000000000a863757272656e6379a3555344a672656d61726ba0');
INSERT INTO upgrade_fixture_worker.checkpoint_blobs VALUES ('d498c083-3a55-5bbe-af8e-bf8cee366d00', '', '__start__', '00000000000000000000000000000001.0.5064265913764995', 'msgpack', '\x80');
INSERT INTO upgrade_fixture_worker.checkpoint_blobs VALUES ('d498c083-3a55-5bbe-af8e-bf8cee366d00', '', 'current', '00000000000000000000000000000003.0.7140953434180533', 'msgpack', '\x8da4636f6465d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a86578616d706c657391ae61646428322c203329203d3d2035a57465737473a0a6726563697065a0a6706173746564d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a677616e746564ab7265766965772074686973a862795f6d6f64656cc2a8646973707574656490a764726f7070656490a5656469747390a772656e616d657380a776657264696374c0a66a7564676564a0');


INSERT INTO upgrade_fixture_worker.checkpoint_migrations VALUES (0);
INSERT INTO upgrade_fixture_worker.checkpoint_migrations VALUES (1);
INSERT INTO upgrade_fixture_worker.checkpoint_migrations VALUES (2);
INSERT INTO upgrade_fixture_worker.checkpoint_migrations VALUES (3);
INSERT INTO upgrade_fixture_worker.checkpoint_migrations VALUES (4);
INSERT INTO upgrade_fixture_worker.checkpoint_migrations VALUES (5);
INSERT INTO upgrade_fixture_worker.checkpoint_migrations VALUES (6);
INSERT INTO upgrade_fixture_worker.checkpoint_migrations VALUES (7);
INSERT INTO upgrade_fixture_worker.checkpoint_migrations VALUES (8);
INSERT INTO upgrade_fixture_worker.checkpoint_migrations VALUES (9);


INSERT INTO upgrade_fixture_worker.checkpoint_writes VALUES ('a6d7f3cc-f087-5142-b144-2e1db16bb4b6', '', '1f2066c0-1a60-6127-bfff-0d52f90df9af', '1ce6c937-5a8f-5e78-767e-2a2fa9758173', 0, 'branch:to:draft', 'null', '\x', '');
INSERT INTO upgrade_fixture_worker.checkpoint_writes VALUES ('a6d7f3cc-f087-5142-b144-2e1db16bb4b6', '', '1f2066c0-1a62-6894-8000-3779246df674', 'e56d4120-5f55-9dac-5114-f56223bf4291', 0, 'current', 'msgpack', '\x8da4636f6465d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a86578616d706c657391ae61646428322c203329203d3d2035a57465737473a0a6726563697065a0a6706173746564d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a677616e746564ab7265766965772074686973a862795f6d6f64656cc2a8646973707574656490a764726f7070656490a5656469747390a772656e616d657380a776657264696374c0a66a7564676564a0', '');
INSERT INTO upgrade_fixture_worker.checkpoint_writes VALUES ('a6d7f3cc-f087-5142-b144-2e1db16bb4b6', '', '1f2066c0-1a62-6894-8000-3779246df674', 'e56d4120-5f55-9dac-5114-f56223bf4291', 1, 'branch:to:review', 'null', '\x', '');
INSERT INTO upgrade_fixture_worker.checkpoint_writes VALUES ('a6d7f3cc-f087-5142-b144-2e1db16bb4b6', '', '1f2066c0-1a97-6c9c-8001-f44f3f57cb0a', '0a9e3237-e551-a7f8-eb1a-9b23c413de81', 0, 'outcome', 'msgpack', '\x83a57374617465a9636f6d706c65746564a474657874d948606060707974686f6e0a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a606060a46461746183a564726166748da4636f6465d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a86578616d706c657391ae61646428322c203329203d3d2035a57465737473a0a6726563697065a0a6706173746564d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a677616e746564ab7265766965772074686973a862795f6d6f64656cc2a8646973707574656490a764726f7070656490a5656469747390a772656e616d657380a77665726469637486a6706173736564c3a474657874d920546869732070617373207265737473206f6e20796f7572206578616d706c652ea866696e64696e677390a661647669636590a8756e746573746564c2aa756e7265616461626c6590a66a7564676564d94037336264633834373839333332633231303230626236666361303736346138356637643665646564333165366537666436353234306133616532303762313061a773756d6d61727987a77265776f726b7300a77265766965777301a5627261696ea472756c65a563616c6c7300a6746f6b656e7300a4636f7374cb0000000000000000a863757272656e6379a3555344a672656d61726ba0', '');
INSERT INTO upgrade_fixture_worker.checkpoint_writes VALUES ('d498c083-3a55-5bbe-af8e-bf8cee366d00', '', '1f2066c0-1dd0-62ff-bfff-65f9174b80ce', 'a718665a-4a1e-c264-d398-05322cfda8f0', 0, 'branch:to:draft', 'null', '\x', '');
INSERT INTO upgrade_fixture_worker.checkpoint_writes VALUES ('d498c083-3a55-5bbe-af8e-bf8cee366d00', '', '1f2066c0-1dd1-6886-8000-18b9a212e6be', 'ad7f0526-8eaf-da1b-6f24-4f4687224297', 0, 'current', 'msgpack', '\x8da4636f6465d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a86578616d706c657391ae61646428322c203329203d3d2035a57465737473a0a6726563697065a0a6706173746564d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a677616e746564ab7265766965772074686973a862795f6d6f64656cc2a8646973707574656490a764726f7070656490a5656469747390a772656e616d657380a776657264696374c0a66a7564676564a0', '');
INSERT INTO upgrade_fixture_worker.checkpoint_writes VALUES ('d498c083-3a55-5bbe-af8e-bf8cee366d00', '', '1f2066c0-1dd1-6886-8000-18b9a212e6be', 'ad7f0526-8eaf-da1b-6f24-4f4687224297', 1, 'branch:to:review', 'null', '\x', '');


INSERT INTO upgrade_fixture_worker.checkpoints VALUES ('a6d7f3cc-f087-5142-b144-2e1db16bb4b6', '', '1f2066c0-1a60-6127-bfff-0d52f90df9af', NULL, NULL, '{"v": 4, "id": "1f2066c0-1a60-6127-bfff-0d52f90df9af", "ts": "2027-01-02T05:18:55.579768+00:00", "versions_seen": {"__input__": {}}, "channel_values": {}, "channel_versions": {"__start__": "00000000000000000000000000000001.0.2206100888807505"}, "updated_channels": ["__start__"]}', '{"step": -1, "source": "input", "parents": {}}');
INSERT INTO upgrade_fixture_worker.checkpoints VALUES ('a6d7f3cc-f087-5142-b144-2e1db16bb4b6', '', '1f2066c0-1a62-6894-8000-3779246df674', '1f2066c0-1a60-6127-bfff-0d52f90df9af', NULL, '{"v": 4, "id": "1f2066c0-1a62-6894-8000-3779246df674", "ts": "2027-01-02T05:18:55.580777+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.2206100888807505"}}, "channel_values": {"branch:to:draft": null}, "channel_versions": {"__start__": "00000000000000000000000000000002.0.2363236209613152", "branch:to:draft": "00000000000000000000000000000002.0.2363236209613152"}, "updated_channels": ["branch:to:draft"]}', '{"step": 0, "source": "loop", "parents": {}}');
INSERT INTO upgrade_fixture_worker.checkpoints VALUES ('a6d7f3cc-f087-5142-b144-2e1db16bb4b6', '', '1f2066c0-1a97-6c9c-8001-f44f3f57cb0a', '1f2066c0-1a62-6894-8000-3779246df674', NULL, '{"v": 4, "id": "1f2066c0-1a97-6c9c-8001-f44f3f57cb0a", "ts": "2027-01-02T05:18:55.602580+00:00", "versions_seen": {"draft": {"branch:to:draft": "00000000000000000000000000000002.0.2363236209613152"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.2206100888807505"}}, "channel_values": {"branch:to:review": null}, "channel_versions": {"current": "00000000000000000000000000000003.0.11453235253067151", "__start__": "00000000000000000000000000000002.0.2363236209613152", "branch:to:draft": "00000000000000000000000000000003.0.11453235253067151", "branch:to:review": "00000000000000000000000000000003.0.11453235253067151"}, "updated_channels": ["branch:to:review", "current"]}', '{"step": 1, "source": "loop", "parents": {}}');
INSERT INTO upgrade_fixture_worker.checkpoints VALUES ('a6d7f3cc-f087-5142-b144-2e1db16bb4b6', '', '1f2066c0-1c71-6bef-8002-8032a01216db', '1f2066c0-1a97-6c9c-8001-f44f3f57cb0a', NULL, '{"v": 4, "id": "1f2066c0-1c71-6bef-8002-8032a01216db", "ts": "2027-01-02T05:18:55.796717+00:00", "versions_seen": {"draft": {"branch:to:draft": "00000000000000000000000000000002.0.2363236209613152"}, "review": {"branch:to:review": "00000000000000000000000000000003.0.11453235253067151"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.2206100888807505"}}, "channel_values": {}, "channel_versions": {"current": "00000000000000000000000000000003.0.11453235253067151", "outcome": "00000000000000000000000000000004.0.2666280367667829", "__start__": "00000000000000000000000000000002.0.2363236209613152", "branch:to:draft": "00000000000000000000000000000003.0.11453235253067151", "branch:to:review": "00000000000000000000000000000004.0.2666280367667829"}, "updated_channels": ["outcome"]}', '{"step": 2, "source": "loop", "parents": {}}');
INSERT INTO upgrade_fixture_worker.checkpoints VALUES ('d498c083-3a55-5bbe-af8e-bf8cee366d00', '', '1f2066c0-1dd0-62ff-bfff-65f9174b80ce', NULL, NULL, '{"v": 4, "id": "1f2066c0-1dd0-62ff-bfff-65f9174b80ce", "ts": "2027-01-02T05:18:55.940265+00:00", "versions_seen": {"__input__": {}}, "channel_values": {}, "channel_versions": {"__start__": "00000000000000000000000000000001.0.5064265913764995"}, "updated_channels": ["__start__"]}', '{"step": -1, "source": "input", "parents": {}}');
INSERT INTO upgrade_fixture_worker.checkpoints VALUES ('d498c083-3a55-5bbe-af8e-bf8cee366d00', '', '1f2066c0-1dd1-6886-8000-18b9a212e6be', '1f2066c0-1dd0-62ff-bfff-65f9174b80ce', NULL, '{"v": 4, "id": "1f2066c0-1dd1-6886-8000-18b9a212e6be", "ts": "2027-01-02T05:18:55.940815+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.5064265913764995"}}, "channel_values": {"branch:to:draft": null}, "channel_versions": {"__start__": "00000000000000000000000000000002.0.05537497222944354", "branch:to:draft": "00000000000000000000000000000002.0.05537497222944354"}, "updated_channels": ["branch:to:draft"]}', '{"step": 0, "source": "loop", "parents": {}}');
INSERT INTO upgrade_fixture_worker.checkpoints VALUES ('d498c083-3a55-5bbe-af8e-bf8cee366d00', '', '1f2066c0-1e05-689e-8001-cf7b40066042', '1f2066c0-1dd1-6886-8000-18b9a212e6be', NULL, '{"v": 4, "id": "1f2066c0-1e05-689e-8001-cf7b40066042", "ts": "2027-01-02T05:18:55.962108+00:00", "versions_seen": {"draft": {"branch:to:draft": "00000000000000000000000000000002.0.05537497222944354"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.5064265913764995"}}, "channel_values": {"branch:to:review": null}, "channel_versions": {"current": "00000000000000000000000000000003.0.7140953434180533", "__start__": "00000000000000000000000000000002.0.05537497222944354", "branch:to:draft": "00000000000000000000000000000003.0.7140953434180533", "branch:to:review": "00000000000000000000000000000003.0.7140953434180533"}, "updated_channels": ["branch:to:review", "current"]}', '{"step": 1, "source": "loop", "parents": {}}');


INSERT INTO upgrade_fixture_worker.children VALUES ('a6d7f3cc-f087-5142-b144-2e1db16bb4b6', '0b941307-14b8-570b-b655-21dd2ad100d5', 'reviewer', '4bcf4afa-0da0-5066-9efb-385bc2104b05', 1);
INSERT INTO upgrade_fixture_worker.children VALUES ('d498c083-3a55-5bbe-af8e-bf8cee366d00', '553c50dc-3c57-5264-a439-901b68d924b1', 'reviewer', '3ea4f824-c862-5e04-be8a-24034c7b0e6a', 0);


INSERT INTO upgrade_fixture_worker.messages VALUES ('a6d7f3cc-f087-5142-b144-2e1db16bb4b6', 1, 'manager', 'f0092e74-dfed-59ad-9daa-533b0cbb69a2', NULL, '\x0a2466303039326537342d646665642d353961642d396461612d353333623063626236396132122461383734353830382d363338652d343930622d383262312d6663646163386332323039331a2461366437663363632d663038372d353134322d623134342d32653164623136626234623620012a600a5e72657669657720746869730a6060600a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a6060600a0a61646428322c203329203d3d20352a6e226c2a6a0a0b0a0561736b6564120232000a0f0a0969735f6368616e6765120220000a100a086c616e677561676512041a02656e0a140a077265766965777312091100000000000000000a130a0d66616c6c6261636b5f746f6c64120220000a0d0a076561726c6965721202080032ef060aec060a1475726e3a74687265616465736b3a6132613a763112d3062ad0060ab8060a066c696d69747312ad0632aa060a562a540a100a056d6574657212071a0563616c6c730a100a036361701209110000000000c072400a110a0573636f706512081a06706572736f6e0a110a046c6566741209110000000000c072400a080a02627912021a000a572a550a110a056d6574657212081a06746f6b656e730a100a036361701209110000000080843e410a110a0573636f706512081a06706572736f6e0a110a046c6566741209110000000080843e410a080a02627912021a000a552a530a0f0a056d6574657212061a04636f73740a100a0363617012091100000000000000400a110a0573636f706512081a06706572736f6e0a110a046c65667412091100000000000000400a080a02627912021a000a572a550a100a056d6574657212071a0563616c6c730a100a036361701209110000000000409f400a120a0573636f706512091a076368616e6e656c0a110a046c6566741209110000000000409f400a080a02627912021a000a582a560a110a056d6574657212081a06746f6b656e730a100a0363617012091100000000d01263410a120a0573636f706512091a076368616e6e656c0a110a046c65667412091100000000d01263410a080a02627912021a000a562a540a0f0a056d6574657212061a04636f73740a100a0363617012091100000000000014400a120a0573636f706512091a076368616e6e656c0a110a046c65667412091100000000000014400a080a02627912021a000a5b2a590a100a056d6574657212071a0563616c6c730a100a0363617012091100000000000044400a0f0a0573636f706512061a047461736b0a110a046c65667412091100000000000044400a0f0a02627912091a076d616e616765720a5c2a5a0a110a056d6574657212081a06746f6b656e730a100a0363617012091100000000804f12410a0f0a0573636f706512061a047461736b0a110a046c65667412091100000000804f12410a0f0a02627912091a076d616e616765720a5a2a580a0f0a056d6574657212061a04636f73740a100a03636170120911000000000000d03f0a0f0a0573636f706512061a047461736b0a110a046c656674120911000000000000d03f0a0f0a02627912091a076d616e616765720a130a046b696e64120b1a09616c6c6f77616e6365');
INSERT INTO upgrade_fixture_worker.messages VALUES ('a6d7f3cc-f087-5142-b144-2e1db16bb4b6', 2, '', '4e54c062-275d-53c8-93cc-8dd68b834e28', NULL, '\x0a2434653534633036322d323735642d353363382d393363632d386464363862383334653238122461383734353830382d363338652d343930622d383262312d6663646163386332323039331a2461366437663363632d663038372d353134322d623134342d32653164623136626234623620022a890122512a4f0a100a02746f120a1a0872657669657765720a160a05736b696c6c120d1a0b7265766965775f636f64650a0e0a02627912081a06776f726b65720a130a046b696e64120b1a0964656c6567617465642a340a320a1475726e3a74687265616465736b3a6132613a7631121a2a180a160a046b696e64120e1a0c666f725f70726f6772616d73326b0a690a1475726e3a74687265616465736b3a6132613a763112512a4f0a100a02746f120a1a0872657669657765720a160a05736b696c6c120d1a0b7265766965775f636f64650a0e0a02627912081a06776f726b65720a130a046b696e64120b1a0964656c656761746564');
INSERT INTO upgrade_fixture_worker.messages VALUES ('a6d7f3cc-f087-5142-b144-2e1db16bb4b6', 3, '', '30a16510-ab30-5c46-8ac5-67bbbbd0f69c', NULL, '\x0a2433306131363531302d616233302d356334362d386163352d363762626262643066363963122461383734353830382d363338652d343930622d383262312d6663646163386332323039331a2461366437663363632d663038372d353134322d623134342d32653164623136626234623620022a220a20546869732070617373207265737473206f6e20796f7572206578616d706c652e32ac010aa9010a1475726e3a74687265616465736b3a6132613a76311290012a8d010a440a04636f6465123c1a3a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a0c0a06706173736564120220010a110a046b696e6412091a07766572646963740a120a05726f756e64120911000000000000f03f0a100a026279120a1a087265766965776572');
INSERT INTO upgrade_fixture_worker.messages VALUES ('d498c083-3a55-5bbe-af8e-bf8cee366d00', 1, 'manager', 'e823d0b6-87a9-51e9-9b1f-d084d6313cf2', NULL, '\x0a2465383233643062362d383761392d353165392d396231662d643038346436333133636632122465646635373062372d343162312d343565652d616639622d3632303634336439386630611a2464343938633038332d336135352d356262652d616638652d62663863656533363664303020012a600a5e72657669657720746869730a6060600a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a6060600a0a61646428322c203329203d3d20352a6e226c2a6a0a0b0a0561736b6564120232000a0f0a0969735f6368616e6765120220000a100a086c616e677561676512041a02656e0a140a077265766965777312091100000000000000000a130a0d66616c6c6261636b5f746f6c64120220000a0d0a076561726c6965721202080032ef060aec060a1475726e3a74687265616465736b3a6132613a763112d3062ad0060ab8060a066c696d69747312ad0632aa060a562a540a100a056d6574657212071a0563616c6c730a100a036361701209110000000000c072400a110a0573636f706512081a06706572736f6e0a110a046c6566741209110000000000c072400a080a02627912021a000a572a550a110a056d6574657212081a06746f6b656e730a100a036361701209110000000080843e410a110a0573636f706512081a06706572736f6e0a110a046c6566741209110000000080843e410a080a02627912021a000a552a530a0f0a056d6574657212061a04636f73740a100a0363617012091100000000000000400a110a0573636f706512081a06706572736f6e0a110a046c65667412091100000000000000400a080a02627912021a000a572a550a100a056d6574657212071a0563616c6c730a100a036361701209110000000000409f400a120a0573636f706512091a076368616e6e656c0a110a046c6566741209110000000000409f400a080a02627912021a000a582a560a110a056d6574657212081a06746f6b656e730a100a0363617012091100000000d01263410a120a0573636f706512091a076368616e6e656c0a110a046c65667412091100000000d01263410a080a02627912021a000a562a540a0f0a056d6574657212061a04636f73740a100a0363617012091100000000000014400a120a0573636f706512091a076368616e6e656c0a110a046c65667412091100000000000014400a080a02627912021a000a5b2a590a100a056d6574657212071a0563616c6c730a100a0363617012091100000000000044400a0f0a0573636f706512061a047461736b0a110a046c65667412091100000000000044400a0f0a02627912091a076d616e616765720a5c2a5a0a110a056d6574657212081a06746f6b656e730a100a0363617012091100000000804f12410a0f0a0573636f706512061a047461736b0a110a046c65667412091100000000804f12410a0f0a02627912091a076d616e616765720a5a2a580a0f0a056d6574657212061a04636f73740a100a03636170120911000000000000d03f0a0f0a0573636f706512061a047461736b0a110a046c656674120911000000000000d03f0a0f0a02627912091a076d616e616765720a130a046b696e64120b1a09616c6c6f77616e6365');
INSERT INTO upgrade_fixture_worker.messages VALUES ('d498c083-3a55-5bbe-af8e-bf8cee366d00', 2, '', '3261c76b-e732-5252-8dfb-235376e383fa', NULL, '\x0a2433323631633736622d653733322d353235322d386466622d323335333736653338336661122465646635373062372d343162312d343565652d616639622d3632303634336439386630611a2464343938633038332d336135352d356262652d616638652d62663863656533363664303020022a890122512a4f0a100a02746f120a1a0872657669657765720a160a05736b696c6c120d1a0b7265766965775f636f64650a0e0a02627912081a06776f726b65720a130a046b696e64120b1a0964656c6567617465642a340a320a1475726e3a74687265616465736b3a6132613a7631121a2a180a160a046b696e64120e1a0c666f725f70726f6772616d73326b0a690a1475726e3a74687265616465736b3a6132613a763112512a4f0a100a02746f120a1a0872657669657765720a160a05736b696c6c120d1a0b7265766965775f636f64650a0e0a02627912081a06776f726b65720a130a046b696e64120b1a0964656c656761746564');


INSERT INTO upgrade_fixture_worker.procrastinate_events VALUES (3, 2, 'deferred', '2027-01-02 05:18:55.926093+00');
INSERT INTO upgrade_fixture_worker.procrastinate_events VALUES (4, 2, 'started', '2027-01-02 05:18:55.927302+00');


INSERT INTO upgrade_fixture_worker.procrastinate_jobs VALUES (2, 'upgrade_fixture_worker.task', 'task', 0, 'task:d498c083-3a55-5bbe-af8e-bf8cee366d00', 'task:d498c083-3a55-5bbe-af8e-bf8cee366d00', '{"key": "d498c083-3a55-5bbe-af8e-bf8cee366d00"}', 'doing', NULL, 0, false, 1);


INSERT INTO upgrade_fixture_worker.procrastinate_workers OVERRIDING SYSTEM VALUE VALUES (1, '2027-01-02 05:18:55.126591+00');


INSERT INTO upgrade_fixture_worker.tasks VALUES ('a6d7f3cc-f087-5142-b144-2e1db16bb4b6', 'manager', 'a8745808-638e-490b-82b1-fcdac8c22093', 'completed', 3, NULL, '\x0a06726573756c741206726573756c74224a0a48606060707974686f6e0a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a60606022ff0522c6052ac3050a94040a056472616674128a042a87040a170a0677616e746564120d1a0b72657669657720746869730a0e0a086469737075746564120232000a200a086578616d706c6573121432120a101a0e61646428322c203329203d3d20350a0d0a0764726f70706564120232000a4c0a066a756467656412421a40373362646338343738393333326332313032306262366663613037363461383566376436656465643331653665376664363532343061336165323037623130610a87010a0776657264696374127c2a7a0a2a0a047465787412221a20546869732070617373207265737473206f6e20796f7572206578616d706c652e0a100a0a756e7265616461626c65120232000a0c0a06706173736564120220010a0e0a08756e746573746564120220000a0c0a06616476696365120232000a0e0a0866696e64696e6773120232000a0b0a05746573747312021a000a460a06706173746564123c1a3a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a440a04636f6465123c1a3a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a0b0a056564697473120232000a0d0a0772656e616d657312022a000a0e0a0862795f6d6f64656c120220000a0c0a0672656369706512021a000a0c0a0672656d61726b12021a000a9b010a0773756d6d617279128f012a8c010a110a0863757272656e637912051a035553440a140a077265776f726b7312091100000000000000000a120a0563616c6c7312091100000000000000000a110a04636f737412091100000000000000000a0f0a05627261696e12061a0472756c650a140a0772657669657773120911000000000000f03f0a130a06746f6b656e7312091100000000000000002a340a320a1475726e3a74687265616465736b3a6132613a7631121a2a180a160a046b696e64120e1a0c666f725f70726f6772616d73', 1798867135526393, 1798867135804143, 0);
INSERT INTO upgrade_fixture_worker.tasks VALUES ('d498c083-3a55-5bbe-af8e-bf8cee366d00', 'manager', 'edf570b7-41b1-45ee-af9b-620643d98f0a', 'working', 2, 2, NULL, 1798867135923208, 1798867135970461, 0);


SELECT pg_catalog.setval('upgrade_fixture_worker.procrastinate_events_id_seq', 4, true);


SELECT pg_catalog.setval('upgrade_fixture_worker.procrastinate_jobs_id_seq', 2, true);


SELECT pg_catalog.setval('upgrade_fixture_worker.procrastinate_periodic_defers_id_seq', 1, false);


SELECT pg_catalog.setval('upgrade_fixture_worker.procrastinate_workers_id_seq', 1, true);


ALTER TABLE ONLY upgrade_fixture_worker.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);


ALTER TABLE ONLY upgrade_fixture_worker.checkpoint_blobs
    ADD CONSTRAINT checkpoint_blobs_pkey PRIMARY KEY (thread_id, checkpoint_ns, channel, version);


ALTER TABLE ONLY upgrade_fixture_worker.checkpoint_migrations
    ADD CONSTRAINT checkpoint_migrations_pkey PRIMARY KEY (v);


ALTER TABLE ONLY upgrade_fixture_worker.checkpoint_writes
    ADD CONSTRAINT checkpoint_writes_pkey PRIMARY KEY (thread_id, checkpoint_ns, checkpoint_id, task_id, idx);


ALTER TABLE ONLY upgrade_fixture_worker.checkpoints
    ADD CONSTRAINT checkpoints_pkey PRIMARY KEY (thread_id, checkpoint_ns, checkpoint_id);


ALTER TABLE ONLY upgrade_fixture_worker.children
    ADD CONSTRAINT children_pkey PRIMARY KEY (task_id, message_id);


ALTER TABLE ONLY upgrade_fixture_worker.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (task_id, number);


ALTER TABLE ONLY upgrade_fixture_worker.messages
    ADD CONSTRAINT messages_sender_id_key UNIQUE (sender, id);


ALTER TABLE ONLY upgrade_fixture_worker.procrastinate_events
    ADD CONSTRAINT procrastinate_events_pkey PRIMARY KEY (id);


ALTER TABLE ONLY upgrade_fixture_worker.procrastinate_jobs
    ADD CONSTRAINT procrastinate_jobs_pkey PRIMARY KEY (id);


ALTER TABLE ONLY upgrade_fixture_worker.procrastinate_periodic_defers
    ADD CONSTRAINT procrastinate_periodic_defers_pkey PRIMARY KEY (id);


ALTER TABLE ONLY upgrade_fixture_worker.procrastinate_periodic_defers
    ADD CONSTRAINT procrastinate_periodic_defers_unique UNIQUE (task_name, periodic_id, defer_timestamp);


ALTER TABLE ONLY upgrade_fixture_worker.procrastinate_workers
    ADD CONSTRAINT procrastinate_workers_pkey PRIMARY KEY (id);


ALTER TABLE ONLY upgrade_fixture_worker.spending
    ADD CONSTRAINT spending_pkey PRIMARY KEY (task_id, id);


ALTER TABLE ONLY upgrade_fixture_worker.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);


CREATE INDEX checkpoint_blobs_thread_id_idx ON upgrade_fixture_worker.checkpoint_blobs USING btree (thread_id);


CREATE INDEX checkpoint_writes_thread_id_idx ON upgrade_fixture_worker.checkpoint_writes USING btree (thread_id);


CREATE INDEX checkpoints_thread_id_idx ON upgrade_fixture_worker.checkpoints USING btree (thread_id);


CREATE INDEX children_running ON upgrade_fixture_worker.children USING btree (task_id) WHERE (ended = 0);


CREATE INDEX idx_procrastinate_jobs_worker_not_null ON upgrade_fixture_worker.procrastinate_jobs USING btree (worker_id) WHERE ((worker_id IS NOT NULL) AND (status = 'doing'::upgrade_fixture_worker.procrastinate_job_status));


CREATE INDEX idx_procrastinate_workers_last_heartbeat ON upgrade_fixture_worker.procrastinate_workers USING btree (last_heartbeat);


CREATE INDEX procrastinate_events_job_id_fkey_v1 ON upgrade_fixture_worker.procrastinate_events USING btree (job_id);


CREATE INDEX procrastinate_jobs_id_lock_idx_v1 ON upgrade_fixture_worker.procrastinate_jobs USING btree (id, lock) WHERE (status = ANY (ARRAY['todo'::upgrade_fixture_worker.procrastinate_job_status, 'doing'::upgrade_fixture_worker.procrastinate_job_status]));


CREATE UNIQUE INDEX procrastinate_jobs_lock_idx_v1 ON upgrade_fixture_worker.procrastinate_jobs USING btree (lock) WHERE (status = 'doing'::upgrade_fixture_worker.procrastinate_job_status);


CREATE INDEX procrastinate_jobs_priority_idx_v1 ON upgrade_fixture_worker.procrastinate_jobs USING btree (priority DESC, id) WHERE (status = 'todo'::upgrade_fixture_worker.procrastinate_job_status);


CREATE INDEX procrastinate_jobs_queue_name_idx_v1 ON upgrade_fixture_worker.procrastinate_jobs USING btree (queue_name);


CREATE UNIQUE INDEX procrastinate_jobs_queueing_lock_idx_v1 ON upgrade_fixture_worker.procrastinate_jobs USING btree (queueing_lock) WHERE (status = 'todo'::upgrade_fixture_worker.procrastinate_job_status);


CREATE INDEX procrastinate_periodic_defers_job_id_fkey_v1 ON upgrade_fixture_worker.procrastinate_periodic_defers USING btree (job_id);


CREATE INDEX spending_by_day ON upgrade_fixture_worker.spending USING btree (day, calls, tokens, cost);


CREATE INDEX tasks_by_context ON upgrade_fixture_worker.tasks USING btree (caller, context_id, created);


CREATE INDEX tasks_ended ON upgrade_fixture_worker.tasks USING btree (swept, updated) WHERE (state <> ALL (ARRAY['working'::text, 'input-required'::text]));


CREATE INDEX tasks_working ON upgrade_fixture_worker.tasks USING btree (id) WHERE (state = 'working'::text);


CREATE TRIGGER procrastinate_jobs_notify_queue_job_aborted_v1 AFTER UPDATE OF abort_requested ON upgrade_fixture_worker.procrastinate_jobs FOR EACH ROW WHEN (((old.abort_requested = false) AND (new.abort_requested = true) AND (new.status = 'doing'::upgrade_fixture_worker.procrastinate_job_status))) EXECUTE FUNCTION upgrade_fixture_worker.procrastinate_notify_queue_abort_job_v1();


CREATE TRIGGER procrastinate_jobs_notify_queue_job_inserted_v1 AFTER INSERT ON upgrade_fixture_worker.procrastinate_jobs FOR EACH ROW WHEN ((new.status = 'todo'::upgrade_fixture_worker.procrastinate_job_status)) EXECUTE FUNCTION upgrade_fixture_worker.procrastinate_notify_queue_job_inserted_v1();


CREATE TRIGGER procrastinate_trigger_abort_requested_events_v1 AFTER UPDATE OF abort_requested ON upgrade_fixture_worker.procrastinate_jobs FOR EACH ROW WHEN ((new.abort_requested = true)) EXECUTE FUNCTION upgrade_fixture_worker.procrastinate_trigger_abort_requested_events_procedure_v1();


CREATE TRIGGER procrastinate_trigger_delete_jobs_v1 BEFORE DELETE ON upgrade_fixture_worker.procrastinate_jobs FOR EACH ROW EXECUTE FUNCTION upgrade_fixture_worker.procrastinate_unlink_periodic_defers_v1();


CREATE TRIGGER procrastinate_trigger_scheduled_events_v1 AFTER INSERT OR UPDATE ON upgrade_fixture_worker.procrastinate_jobs FOR EACH ROW WHEN (((new.scheduled_at IS NOT NULL) AND (new.status = 'todo'::upgrade_fixture_worker.procrastinate_job_status))) EXECUTE FUNCTION upgrade_fixture_worker.procrastinate_trigger_function_scheduled_events_v1();


CREATE TRIGGER procrastinate_trigger_status_events_insert_v1 AFTER INSERT ON upgrade_fixture_worker.procrastinate_jobs FOR EACH ROW WHEN ((new.status = 'todo'::upgrade_fixture_worker.procrastinate_job_status)) EXECUTE FUNCTION upgrade_fixture_worker.procrastinate_trigger_function_status_events_insert_v1();


CREATE TRIGGER procrastinate_trigger_status_events_update_v1 AFTER UPDATE OF status ON upgrade_fixture_worker.procrastinate_jobs FOR EACH ROW EXECUTE FUNCTION upgrade_fixture_worker.procrastinate_trigger_function_status_events_update_v1();


ALTER TABLE ONLY upgrade_fixture_worker.procrastinate_events
    ADD CONSTRAINT procrastinate_events_job_id_fkey FOREIGN KEY (job_id) REFERENCES upgrade_fixture_worker.procrastinate_jobs(id) ON DELETE CASCADE;


ALTER TABLE ONLY upgrade_fixture_worker.procrastinate_jobs
    ADD CONSTRAINT procrastinate_jobs_worker_id_fkey FOREIGN KEY (worker_id) REFERENCES upgrade_fixture_worker.procrastinate_workers(id) ON DELETE SET NULL;


ALTER TABLE ONLY upgrade_fixture_worker.procrastinate_periodic_defers
    ADD CONSTRAINT procrastinate_periodic_defers_job_id_fkey FOREIGN KEY (job_id) REFERENCES upgrade_fixture_worker.procrastinate_jobs(id);


