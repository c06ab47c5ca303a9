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


INSERT INTO upgrade_fixture_worker.checkpoint_blobs VALUES ('faa38d1a-5bef-512e-9aaf-847c3709a7d1', '', '__start__', '00000000000000000000000000000001.0.9547466735686247', 'msgpack', '\x80');
INSERT INTO upgrade_fixture_worker.checkpoint_blobs VALUES ('faa38d1a-5bef-512e-9aaf-847c3709a7d1', '', 'current', '00000000000000000000000000000003.0.27732713707847867', 'msgpack', '\x8da4636f6465d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a86578616d706c657391ae61646428322c203329203d3d2035a57465737473a0a6726563697065a0a6706173746564d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a677616e746564ab7265766965772074686973a862795f6d6f64656cc2a8646973707574656490a764726f7070656490a5656469747390a772656e616d657380a776657264696374c0a66a7564676564a0');
INSERT INTO upgrade_fixture_worker.checkpoint_blobs VALUES ('faa38d1a-5bef-512e-9aaf-847c3709a7d1', '', 'outcome', '00000000000000000000000000000004.0.8133279492102083', 'msgpack', '\x83a57374617465a9636f6d706c65746564a474657874d948606060707974686f6e0a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a606060a46461746183a564726166748da4636f6465d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a86578616d706c657391ae61646428322c203329203d3d2035a57465737473a0a6726563697065a0a6706173746564d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a677616e746564ab7265766965772074686973a862795f6d6f64656cc2a8646973707574656490a764726f7070656490a5656469747390a772656e616d657380a77665726469637486a6706173736564c3a474657874d920546869732070617373207265737473206f6e20796f7572206578616d706c652ea866696e64696e677390a661647669636590a8756e746573746564c2aa756e7265616461626c6590a66a7564676564d94037336264633834373839333332633231303230626236666361303736346138356637643665646564333165366537666436353234306133616532303762313061a773756d6d61727987a77265776f726b7300a77265766965777301a5627261696ea472756c65a563616c6c7300a6746f6b656e7300a4636f7374cb0000000000000000a863757272656e6379a3555344a672656d61726ba0');
INSERT INTO upgrade_fixture_worker.checkpoint_blobs VALUES ('c20ff2a6-e132-50bd-b257-47a807f3cf8c', '', '__start__', '00000000000000000000000000000001.0.25381098795010426', 'msgpack', '\x80');
INSERT INTO upgrade_fixture_worker.checkpoint_blobs VALUES ('c20ff2a6-e132-50bd-b257-47a807f3cf8c', '', 'current', '00000000000000000000000000000003.0.9490313926859657', 'msgpack', '\x8da4636f6465d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a86578616d706c657391ae61646428322c203329203d3d2035a57465737473a0a6726563697065a0a6706173746564d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a677616e746564ab7265766965772074686973a862795f6d6f64656cc2a8646973707574656490a764726f7070656490a5656469747390a772656e616d657380a776657264696374c0a66a7564676564a0');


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


INSERT INTO upgrade_fixture_worker.checkpoint_writes VALUES ('faa38d1a-5bef-512e-9aaf-847c3709a7d1', '', '1f206715-9f9a-646e-bfff-f3b634877be9', 'e9f574f9-72e7-c111-6cd7-c60803aa3949', 0, 'branch:to:draft', 'null', '\x', '');
INSERT INTO upgrade_fixture_worker.checkpoint_writes VALUES ('faa38d1a-5bef-512e-9aaf-847c3709a7d1', '', '1f206715-9f9e-6159-8000-a06b056cd068', '03acabf3-9eca-e375-a9af-66d2dd2634b4', 0, 'current', 'msgpack', '\x8da4636f6465d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a86578616d706c657391ae61646428322c203329203d3d2035a57465737473a0a6726563697065a0a6706173746564d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a677616e746564ab7265766965772074686973a862795f6d6f64656cc2a8646973707574656490a764726f7070656490a5656469747390a772656e616d657380a776657264696374c0a66a7564676564a0', '');
INSERT INTO upgrade_fixture_worker.checkpoint_writes VALUES ('faa38d1a-5bef-512e-9aaf-847c3709a7d1', '', '1f206715-9f9e-6159-8000-a06b056cd068', '03acabf3-9eca-e375-a9af-66d2dd2634b4', 1, 'branch:to:review', 'null', '\x', '');
INSERT INTO upgrade_fixture_worker.checkpoint_writes VALUES ('faa38d1a-5bef-512e-9aaf-847c3709a7d1', '', '1f206715-9fb2-6788-8001-9eff1b990a40', '6e4f4776-6d99-02d7-da2e-6e4d7f6f7d83', 0, 'outcome', 'msgpack', '\x83a57374617465a9636f6d706c65746564a474657874d948606060707974686f6e0a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a606060a46461746183a564726166748da4636f6465d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a86578616d706c657391ae61646428322c203329203d3d2035a57465737473a0a6726563697065a0a6706173746564d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a677616e746564ab7265766965772074686973a862795f6d6f64656cc2a8646973707574656490a764726f7070656490a5656469747390a772656e616d657380a77665726469637486a6706173736564c3a474657874d920546869732070617373207265737473206f6e20796f7572206578616d706c652ea866696e64696e677390a661647669636590a8756e746573746564c2aa756e7265616461626c6590a66a7564676564d94037336264633834373839333332633231303230626236666361303736346138356637643665646564333165366537666436353234306133616532303762313061a773756d6d61727987a77265776f726b7300a77265766965777301a5627261696ea472756c65a563616c6c7300a6746f6b656e7300a4636f7374cb0000000000000000a863757272656e6379a3555344a672656d61726ba0', '');
INSERT INTO upgrade_fixture_worker.checkpoint_writes VALUES ('c20ff2a6-e132-50bd-b257-47a807f3cf8c', '', '1f206715-a3d3-628c-bfff-eee3571c3023', '393d196f-b956-8285-85df-cb8333c74d15', 0, 'branch:to:draft', 'null', '\x', '');
INSERT INTO upgrade_fixture_worker.checkpoint_writes VALUES ('c20ff2a6-e132-50bd-b257-47a807f3cf8c', '', '1f206715-a3d7-625e-8000-db677b59c04a', 'ca953986-d259-4f8c-46bd-93b71e10d8f5', 0, 'current', 'msgpack', '\x8da4636f6465d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a86578616d706c657391ae61646428322c203329203d3d2035a57465737473a0a6726563697065a0a6706173746564d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a677616e746564ab7265766965772074686973a862795f6d6f64656cc2a8646973707574656490a764726f7070656490a5656469747390a772656e616d657380a776657264696374c0a66a7564676564a0', '');
INSERT INTO upgrade_fixture_worker.checkpoint_writes VALUES ('c20ff2a6-e132-50bd-b257-47a807f3cf8c', '', '1f206715-a3d7-625e-8000-db677b59c04a', 'ca953986-d259-4f8c-46bd-93b71e10d8f5', 1, 'branch:to:review', 'null', '\x', '');


INSERT INTO upgrade_fixture_worker.checkpoints VALUES ('faa38d1a-5bef-512e-9aaf-847c3709a7d1', '', '1f206715-9f9a-646e-bfff-f3b634877be9', NULL, NULL, '{"v": 4, "id": "1f206715-9f9a-646e-bfff-f3b634877be9", "ts": "2027-01-02T05:57:11.251045+00:00", "versions_seen": {"__input__": {}}, "channel_values": {}, "channel_versions": {"__start__": "00000000000000000000000000000001.0.9547466735686247"}, "updated_channels": ["__start__"]}', '{"step": -1, "source": "input", "parents": {}}');
INSERT INTO upgrade_fixture_worker.checkpoints VALUES ('faa38d1a-5bef-512e-9aaf-847c3709a7d1', '', '1f206715-9f9e-6159-8000-a06b056cd068', '1f206715-9f9a-646e-bfff-f3b634877be9', NULL, '{"v": 4, "id": "1f206715-9f9e-6159-8000-a06b056cd068", "ts": "2027-01-02T05:57:11.252592+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.9547466735686247"}}, "channel_values": {"branch:to:draft": null}, "channel_versions": {"__start__": "00000000000000000000000000000002.0.31311258562145805", "branch:to:draft": "00000000000000000000000000000002.0.31311258562145805"}, "updated_channels": ["branch:to:draft"]}', '{"step": 0, "source": "loop", "parents": {}}');
INSERT INTO upgrade_fixture_worker.checkpoints VALUES ('faa38d1a-5bef-512e-9aaf-847c3709a7d1', '', '1f206715-9fb2-6788-8001-9eff1b990a40', '1f206715-9f9e-6159-8000-a06b056cd068', NULL, '{"v": 4, "id": "1f206715-9fb2-6788-8001-9eff1b990a40", "ts": "2027-01-02T05:57:11.260952+00:00", "versions_seen": {"draft": {"branch:to:draft": "00000000000000000000000000000002.0.31311258562145805"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.9547466735686247"}}, "channel_values": {"branch:to:review": null}, "channel_versions": {"current": "00000000000000000000000000000003.0.27732713707847867", "__start__": "00000000000000000000000000000002.0.31311258562145805", "branch:to:draft": "00000000000000000000000000000003.0.27732713707847867", "branch:to:review": "00000000000000000000000000000003.0.27732713707847867"}, "updated_channels": ["branch:to:review", "current"]}', '{"step": 1, "source": "loop", "parents": {}}');
INSERT INTO upgrade_fixture_worker.checkpoints VALUES ('faa38d1a-5bef-512e-9aaf-847c3709a7d1', '', '1f206715-a2b8-66e2-8002-1a128491313c', '1f206715-9fb2-6788-8001-9eff1b990a40', NULL, '{"v": 4, "id": "1f206715-a2b8-66e2-8002-1a128491313c", "ts": "2027-01-02T05:57:11.577960+00:00", "versions_seen": {"draft": {"branch:to:draft": "00000000000000000000000000000002.0.31311258562145805"}, "review": {"branch:to:review": "00000000000000000000000000000003.0.27732713707847867"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.9547466735686247"}}, "channel_values": {}, "channel_versions": {"current": "00000000000000000000000000000003.0.27732713707847867", "outcome": "00000000000000000000000000000004.0.8133279492102083", "__start__": "00000000000000000000000000000002.0.31311258562145805", "branch:to:draft": "00000000000000000000000000000003.0.27732713707847867", "branch:to:review": "00000000000000000000000000000004.0.8133279492102083"}, "updated_channels": ["outcome"]}', '{"step": 2, "source": "loop", "parents": {}}');
INSERT INTO upgrade_fixture_worker.checkpoints VALUES ('c20ff2a6-e132-50bd-b257-47a807f3cf8c', '', '1f206715-a3d3-628c-bfff-eee3571c3023', NULL, NULL, '{"v": 4, "id": "1f206715-a3d3-628c-bfff-eee3571c3023", "ts": "2027-01-02T05:57:11.693775+00:00", "versions_seen": {"__input__": {}}, "channel_values": {}, "channel_versions": {"__start__": "00000000000000000000000000000001.0.25381098795010426"}, "updated_channels": ["__start__"]}', '{"step": -1, "source": "input", "parents": {}}');
INSERT INTO upgrade_fixture_worker.checkpoints VALUES ('c20ff2a6-e132-50bd-b257-47a807f3cf8c', '', '1f206715-a3d7-625e-8000-db677b59c04a', '1f206715-a3d3-628c-bfff-eee3571c3023', NULL, '{"v": 4, "id": "1f206715-a3d7-625e-8000-db677b59c04a", "ts": "2027-01-02T05:57:11.695396+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.25381098795010426"}}, "channel_values": {"branch:to:draft": null}, "channel_versions": {"__start__": "00000000000000000000000000000002.0.29841120258271725", "branch:to:draft": "00000000000000000000000000000002.0.29841120258271725"}, "updated_channels": ["branch:to:draft"]}', '{"step": 0, "source": "loop", "parents": {}}');
INSERT INTO upgrade_fixture_worker.checkpoints VALUES ('c20ff2a6-e132-50bd-b257-47a807f3cf8c', '', '1f206715-a3fd-6640-8001-618f35f1a8c8', '1f206715-a3d7-625e-8000-db677b59c04a', NULL, '{"v": 4, "id": "1f206715-a3fd-6640-8001-618f35f1a8c8", "ts": "2027-01-02T05:57:11.711063+00:00", "versions_seen": {"draft": {"branch:to:draft": "00000000000000000000000000000002.0.29841120258271725"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.25381098795010426"}}, "channel_values": {"branch:to:review": null}, "channel_versions": {"current": "00000000000000000000000000000003.0.9490313926859657", "__start__": "00000000000000000000000000000002.0.29841120258271725", "branch:to:draft": "00000000000000000000000000000003.0.9490313926859657", "branch:to:review": "00000000000000000000000000000003.0.9490313926859657"}, "updated_channels": ["branch:to:review", "current"]}', '{"step": 1, "source": "loop", "parents": {}}');


INSERT INTO upgrade_fixture_worker.children VALUES ('faa38d1a-5bef-512e-9aaf-847c3709a7d1', 'ba98a686-783f-57ff-847a-012a438c667b', 'reviewer', '6a1f9049-450e-5e69-9f27-1f01ced0275b', 1);
INSERT INTO upgrade_fixture_worker.children VALUES ('c20ff2a6-e132-50bd-b257-47a807f3cf8c', '58041a46-836c-5437-bb53-068b911a11f6', 'reviewer', '6d5b70c9-39d0-5618-921d-d4d70d42aa09', 0);


INSERT INTO upgrade_fixture_worker.messages VALUES ('faa38d1a-5bef-512e-9aaf-847c3709a7d1', 1, 'manager', 'ef4bb64c-0161-5809-a001-88d8c91b65c9', NULL, '\x7b226d6573736167654964223a202265663462623634632d303136312d353830392d613030312d383864386339316236356339222c2022726f6c65223a2022524f4c455f55534552222c20227061727473223a205b7b2274657874223a202272657669657720746869735c6e6060605c6e6465662061646428612c2062293a5c6e202020205c225c225c224164642074776f206e756d626572732e5c225c225c225c6e2020202072657475726e2061202b20625c6e6060605c6e5c6e61646428322c203329203d3d2035227d2c207b2264617461223a207b226561726c696572223a206e756c6c2c202269735f6368616e6765223a2066616c73652c202261736b6564223a205b5d2c202266616c6c6261636b5f746f6c64223a2066616c73652c202272657669657773223a20302c20226c616e6775616765223a2022656e227d7d5d2c20227461736b4964223a202266616133386431612d356265662d353132652d396161662d383437633337303961376431222c2022636f6e746578744964223a202261643666336431662d633962372d346437342d393137362d616534643062623431383662222c20226d65746164617461223a207b2275726e3a74687265616465736b3a6132613a7631223a207b226b696e64223a2022616c6c6f77616e6365222c20226c696d697473223a205b7b2273636f7065223a2022706572736f6e222c20226d65746572223a202263616c6c73222c2022636170223a203330302c20226c656674223a203330302c20226279223a2022227d2c207b2273636f7065223a2022706572736f6e222c20226d65746572223a2022746f6b656e73222c2022636170223a20323030303030302c20226c656674223a20323030303030302c20226279223a2022227d2c207b2273636f7065223a2022706572736f6e222c20226d65746572223a2022636f7374222c2022636170223a20322c20226c656674223a20322c20226279223a2022227d2c207b2273636f7065223a20226368616e6e656c222c20226d65746572223a202263616c6c73222c2022636170223a20323030302c20226c656674223a20323030302c20226279223a2022227d2c207b2273636f7065223a20226368616e6e656c222c20226d65746572223a2022746f6b656e73222c2022636170223a2031303030303030302c20226c656674223a2031303030303030302c20226279223a2022227d2c207b2273636f7065223a20226368616e6e656c222c20226d65746572223a2022636f7374222c2022636170223a20352c20226c656674223a20352c20226279223a2022227d2c207b2273636f7065223a20227461736b222c20226d65746572223a202263616c6c73222c2022636170223a2034302c20226c656674223a2034302c20226279223a20226d616e61676572227d2c207b2273636f7065223a20227461736b222c20226d65746572223a2022746f6b656e73222c2022636170223a203330303030302c20226c656674223a203330303030302c20226279223a20226d616e61676572227d2c207b2273636f7065223a20227461736b222c20226d65746572223a2022636f7374222c2022636170223a20302e32352c20226c656674223a20302e32352c20226279223a20226d616e61676572227d5d7d7d7d');
INSERT INTO upgrade_fixture_worker.messages VALUES ('faa38d1a-5bef-512e-9aaf-847c3709a7d1', 2, '', '8c28129d-8500-53d1-ae47-8efdf7d02c98', NULL, '\x7b226d6573736167654964223a202238633238313239642d383530302d353364312d616534372d386566646637643032633938222c2022726f6c65223a2022524f4c455f4147454e54222c20227061727473223a205b7b2264617461223a207b226b696e64223a202264656c656761746564222c20226279223a2022776f726b6572222c2022746f223a20227265766965776572222c2022736b696c6c223a20227265766965775f636f6465227d2c20226d65746164617461223a207b2275726e3a74687265616465736b3a6132613a7631223a207b226b696e64223a2022666f725f70726f6772616d73227d7d7d5d2c20227461736b4964223a202266616133386431612d356265662d353132652d396161662d383437633337303961376431222c2022636f6e746578744964223a202261643666336431662d633962372d346437342d393137362d616534643062623431383662222c20226d65746164617461223a207b2275726e3a74687265616465736b3a6132613a7631223a207b226b696e64223a202264656c656761746564222c20226279223a2022776f726b6572222c2022746f223a20227265766965776572222c2022736b696c6c223a20227265766965775f636f6465227d7d7d');
INSERT INTO upgrade_fixture_worker.messages VALUES ('faa38d1a-5bef-512e-9aaf-847c3709a7d1', 3, '', 'acf74719-10db-58a1-8161-a4a74c226f96', NULL, '\x7b226d6573736167654964223a202261636637343731392d313064622d353861312d383136312d613461373463323236663936222c2022726f6c65223a2022524f4c455f4147454e54222c20227061727473223a205b7b2274657874223a2022546869732070617373207265737473206f6e20796f7572206578616d706c652e227d5d2c20227461736b4964223a202266616133386431612d356265662d353132652d396161662d383437633337303961376431222c2022636f6e746578744964223a202261643666336431662d633962372d346437342d393137362d616534643062623431383662222c20226d65746164617461223a207b2275726e3a74687265616465736b3a6132613a7631223a207b226b696e64223a202276657264696374222c20226279223a20227265766965776572222c2022706173736564223a20747275652c2022726f756e64223a20312c2022636f6465223a20226465662061646428612c2062293a5c6e202020205c225c225c224164642074776f206e756d626572732e5c225c225c225c6e2020202072657475726e2061202b2062227d7d7d');
INSERT INTO upgrade_fixture_worker.messages VALUES ('c20ff2a6-e132-50bd-b257-47a807f3cf8c', 1, 'manager', '37e85093-1ac7-5cae-abf7-dc1c0cbd7b33', NULL, '\x7b226d6573736167654964223a202233376538353039332d316163372d356361652d616266372d646331633063626437623333222c2022726f6c65223a2022524f4c455f55534552222c20227061727473223a205b7b2274657874223a202272657669657720746869735c6e6060605c6e6465662061646428612c2062293a5c6e202020205c225c225c224164642074776f206e756d626572732e5c225c225c225c6e2020202072657475726e2061202b20625c6e6060605c6e5c6e61646428322c203329203d3d2035227d2c207b2264617461223a207b226561726c696572223a206e756c6c2c202269735f6368616e6765223a2066616c73652c202261736b6564223a205b5d2c202266616c6c6261636b5f746f6c64223a2066616c73652c202272657669657773223a20302c20226c616e6775616765223a2022656e227d7d5d2c20227461736b4964223a202263323066663261362d653133322d353062642d623235372d343761383037663363663863222c2022636f6e746578744964223a202264663034306634362d623264352d343030352d386139352d323463333461356664633030222c20226d65746164617461223a207b2275726e3a74687265616465736b3a6132613a7631223a207b226b696e64223a2022616c6c6f77616e6365222c20226c696d697473223a205b7b2273636f7065223a2022706572736f6e222c20226d65746572223a202263616c6c73222c2022636170223a203330302c20226c656674223a203330302c20226279223a2022227d2c207b2273636f7065223a2022706572736f6e222c20226d65746572223a2022746f6b656e73222c2022636170223a20323030303030302c20226c656674223a20323030303030302c20226279223a2022227d2c207b2273636f7065223a2022706572736f6e222c20226d65746572223a2022636f7374222c2022636170223a20322c20226c656674223a20322c20226279223a2022227d2c207b2273636f7065223a20226368616e6e656c222c20226d65746572223a202263616c6c73222c2022636170223a20323030302c20226c656674223a20323030302c20226279223a2022227d2c207b2273636f7065223a20226368616e6e656c222c20226d65746572223a2022746f6b656e73222c2022636170223a2031303030303030302c20226c656674223a2031303030303030302c20226279223a2022227d2c207b2273636f7065223a20226368616e6e656c222c20226d65746572223a2022636f7374222c2022636170223a20352c20226c656674223a20352c20226279223a2022227d2c207b2273636f7065223a20227461736b222c20226d65746572223a202263616c6c73222c2022636170223a2034302c20226c656674223a2034302c20226279223a20226d616e61676572227d2c207b2273636f7065223a20227461736b222c20226d65746572223a2022746f6b656e73222c2022636170223a203330303030302c20226c656674223a203330303030302c20226279223a20226d616e61676572227d2c207b2273636f7065223a20227461736b222c20226d65746572223a2022636f7374222c2022636170223a20302e32352c20226c656674223a20302e32352c20226279223a20226d616e61676572227d5d7d7d7d');
INSERT INTO upgrade_fixture_worker.messages VALUES ('c20ff2a6-e132-50bd-b257-47a807f3cf8c', 2, '', '714decf2-9da7-5547-9435-6b0343321910', NULL, '\x7b226d6573736167654964223a202237313464656366322d396461372d353534372d393433352d366230333433333231393130222c2022726f6c65223a2022524f4c455f4147454e54222c20227061727473223a205b7b2264617461223a207b226b696e64223a202264656c656761746564222c20226279223a2022776f726b6572222c2022746f223a20227265766965776572222c2022736b696c6c223a20227265766965775f636f6465227d2c20226d65746164617461223a207b2275726e3a74687265616465736b3a6132613a7631223a207b226b696e64223a2022666f725f70726f6772616d73227d7d7d5d2c20227461736b4964223a202263323066663261362d653133322d353062642d623235372d343761383037663363663863222c2022636f6e746578744964223a202264663034306634362d623264352d343030352d386139352d323463333461356664633030222c20226d65746164617461223a207b2275726e3a74687265616465736b3a6132613a7631223a207b226b696e64223a202264656c656761746564222c20226279223a2022776f726b6572222c2022746f223a20227265766965776572222c2022736b696c6c223a20227265766965775f636f6465227d7d7d');


INSERT INTO upgrade_fixture_worker.procrastinate_events VALUES (3, 2, 'deferred', '2027-01-02 05:57:11.680387+00');
INSERT INTO upgrade_fixture_worker.procrastinate_events VALUES (4, 2, 'started', '2027-01-02 05:57:11.684369+00');


INSERT INTO upgrade_fixture_worker.procrastinate_jobs VALUES (2, 'upgrade_fixture_worker.task', 'task', 0, 'task:c20ff2a6-e132-50bd-b257-47a807f3cf8c', 'task:c20ff2a6-e132-50bd-b257-47a807f3cf8c', '{"key": "c20ff2a6-e132-50bd-b257-47a807f3cf8c"}', 'doing', NULL, 0, false, 1);


INSERT INTO upgrade_fixture_worker.procrastinate_workers OVERRIDING SYSTEM VALUE VALUES (1, '2027-01-02 05:57:11.011696+00');


INSERT INTO upgrade_fixture_worker.tasks VALUES ('faa38d1a-5bef-512e-9aaf-847c3709a7d1', 'manager', 'ad6f3d1f-c9b7-4d74-9176-ae4d0bb4186b', 'completed', 3, NULL, '\x7b2261727469666163744964223a2022726573756c74222c20226e616d65223a2022726573756c74222c20227061727473223a205b7b2274657874223a2022606060707974686f6e5c6e6465662061646428612c2062293a5c6e202020205c225c225c224164642074776f206e756d626572732e5c225c225c225c6e2020202072657475726e2061202b20625c6e606060227d2c207b2264617461223a207b226472616674223a207b22636f6465223a20226465662061646428612c2062293a5c6e202020205c225c225c224164642074776f206e756d626572732e5c225c225c225c6e2020202072657475726e2061202b2062222c20226578616d706c6573223a205b2261646428322c203329203d3d2035225d2c20227465737473223a2022222c2022726563697065223a2022222c2022706173746564223a20226465662061646428612c2062293a5c6e202020205c225c225c224164642074776f206e756d626572732e5c225c225c225c6e2020202072657475726e2061202b2062222c202277616e746564223a20227265766965772074686973222c202262795f6d6f64656c223a2066616c73652c20226469737075746564223a205b5d2c202264726f70706564223a205b5d2c20226564697473223a205b5d2c202272656e616d6573223a207b7d2c202276657264696374223a207b22706173736564223a20747275652c202274657874223a2022546869732070617373207265737473206f6e20796f7572206578616d706c652e222c202266696e64696e6773223a205b5d2c2022616476696365223a205b5d2c2022756e746573746564223a2066616c73652c2022756e7265616461626c65223a205b5d7d2c20226a7564676564223a202237336264633834373839333332633231303230626236666361303736346138356637643665646564333165366537666436353234306133616532303762313061227d2c202273756d6d617279223a207b227265776f726b73223a20302c202272657669657773223a20312c2022627261696e223a202272756c65222c202263616c6c73223a20302c2022746f6b656e73223a20302c2022636f7374223a20302e302c202263757272656e6379223a2022555344227d2c202272656d61726b223a2022227d2c20226d65746164617461223a207b2275726e3a74687265616465736b3a6132613a7631223a207b226b696e64223a2022666f725f70726f6772616d73227d7d7d5d7d', 1798869431203298, 1798869431581379, 0);
INSERT INTO upgrade_fixture_worker.tasks VALUES ('c20ff2a6-e132-50bd-b257-47a807f3cf8c', 'manager', 'df040f46-b2d5-4005-8a95-24c34a5fdc00', 'working', 2, 2, NULL, 1798869431677817, 1798869431736443, 0);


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


