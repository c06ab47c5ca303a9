SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE SCHEMA upgrade_fixture_manager;


CREATE TYPE upgrade_fixture_manager.procrastinate_job_event_type AS ENUM (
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


CREATE TYPE upgrade_fixture_manager.procrastinate_job_status AS ENUM (
    'todo',
    'doing',
    'succeeded',
    'failed',
    'cancelled',
    'aborting',
    'aborted'
);


CREATE TYPE upgrade_fixture_manager.procrastinate_job_to_defer_v1 AS (
	queue_name character varying,
	task_name character varying,
	priority integer,
	lock text,
	queueing_lock text,
	args jsonb,
	scheduled_at timestamp with time zone
);


CREATE FUNCTION upgrade_fixture_manager.procrastinate_cancel_job_v1(job_id bigint, abort boolean, delete_job boolean) RETURNS bigint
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


CREATE FUNCTION upgrade_fixture_manager.procrastinate_defer_jobs_v1(jobs upgrade_fixture_manager.procrastinate_job_to_defer_v1[]) RETURNS bigint[]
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


CREATE FUNCTION upgrade_fixture_manager.procrastinate_defer_periodic_job_v2(_queue_name character varying, _lock character varying, _queueing_lock character varying, _task_name character varying, _priority integer, _periodic_id character varying, _defer_timestamp bigint, _args jsonb) RETURNS bigint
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


CREATE TABLE upgrade_fixture_manager.procrastinate_jobs (
    id bigint NOT NULL,
    queue_name character varying(128) NOT NULL,
    task_name character varying(128) NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    lock text,
    queueing_lock text,
    args jsonb DEFAULT '{}'::jsonb NOT NULL,
    status upgrade_fixture_manager.procrastinate_job_status DEFAULT 'todo'::upgrade_fixture_manager.procrastinate_job_status NOT NULL,
    scheduled_at timestamp with time zone,
    attempts integer DEFAULT 0 NOT NULL,
    abort_requested boolean DEFAULT false NOT NULL,
    worker_id bigint,
    CONSTRAINT check_not_todo_abort_requested CHECK ((NOT ((status = 'todo'::upgrade_fixture_manager.procrastinate_job_status) AND (abort_requested = true))))
);


CREATE FUNCTION upgrade_fixture_manager.procrastinate_fetch_job_v2(target_queue_names character varying[], p_worker_id bigint) RETURNS upgrade_fixture_manager.procrastinate_jobs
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


CREATE FUNCTION upgrade_fixture_manager.procrastinate_finish_job_v1(job_id bigint, end_status upgrade_fixture_manager.procrastinate_job_status, delete_job boolean) RETURNS void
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


CREATE FUNCTION upgrade_fixture_manager.procrastinate_notify_queue_abort_job_v1() RETURNS trigger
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


CREATE FUNCTION upgrade_fixture_manager.procrastinate_notify_queue_job_inserted_v1() RETURNS trigger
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


CREATE FUNCTION upgrade_fixture_manager.procrastinate_prune_stalled_workers_v1(seconds_since_heartbeat double precision) RETURNS TABLE(worker_id bigint)
    LANGUAGE plpgsql
    AS $$
BEGIN
    RETURN QUERY
    DELETE FROM procrastinate_workers
    WHERE last_heartbeat < NOW() - (seconds_since_heartbeat || 'SECOND')::INTERVAL
    RETURNING procrastinate_workers.id;
END;
$$;


CREATE FUNCTION upgrade_fixture_manager.procrastinate_register_worker_v1() RETURNS TABLE(worker_id bigint)
    LANGUAGE plpgsql
    AS $$
BEGIN
    RETURN QUERY
    INSERT INTO procrastinate_workers DEFAULT VALUES
    RETURNING procrastinate_workers.id;
END;
$$;


CREATE FUNCTION upgrade_fixture_manager.procrastinate_retry_job_v1(job_id bigint, retry_at timestamp with time zone, new_priority integer, new_queue_name character varying, new_lock character varying) RETURNS void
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


CREATE FUNCTION upgrade_fixture_manager.procrastinate_retry_job_v2(job_id bigint, retry_at timestamp with time zone, new_priority integer, new_queue_name character varying, new_lock character varying) RETURNS void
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


CREATE FUNCTION upgrade_fixture_manager.procrastinate_trigger_abort_requested_events_procedure_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO procrastinate_events(job_id, type)
        VALUES (NEW.id, 'abort_requested'::procrastinate_job_event_type);
    RETURN NEW;
END;
$$;


CREATE FUNCTION upgrade_fixture_manager.procrastinate_trigger_function_scheduled_events_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO procrastinate_events(job_id, type, at)
        VALUES (NEW.id, 'scheduled'::procrastinate_job_event_type, NEW.scheduled_at);

	RETURN NEW;
END;
$$;


CREATE FUNCTION upgrade_fixture_manager.procrastinate_trigger_function_status_events_insert_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO procrastinate_events(job_id, type)
        VALUES (NEW.id, 'deferred'::procrastinate_job_event_type);
	RETURN NEW;
END;
$$;


CREATE FUNCTION upgrade_fixture_manager.procrastinate_trigger_function_status_events_update_v1() RETURNS trigger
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


CREATE FUNCTION upgrade_fixture_manager.procrastinate_unlink_periodic_defers_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    UPDATE procrastinate_periodic_defers
    SET job_id = NULL
    WHERE job_id = OLD.id;
    RETURN OLD;
END;
$$;


CREATE FUNCTION upgrade_fixture_manager.procrastinate_unregister_worker_v1(worker_id bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM procrastinate_workers
    WHERE id = worker_id;
END;
$$;


CREATE FUNCTION upgrade_fixture_manager.procrastinate_update_heartbeat_v1(worker_id bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    UPDATE procrastinate_workers
    SET last_heartbeat = NOW()
    WHERE id = worker_id;
END;
$$;


CREATE TABLE upgrade_fixture_manager.alembic_version (
    version_num character varying(32) NOT NULL
);


CREATE TABLE upgrade_fixture_manager.checkpoint_blobs (
    thread_id text NOT NULL,
    checkpoint_ns text DEFAULT ''::text NOT NULL,
    channel text NOT NULL,
    version text NOT NULL,
    type text NOT NULL,
    blob bytea
);


CREATE TABLE upgrade_fixture_manager.checkpoint_migrations (
    v integer NOT NULL
);


CREATE TABLE upgrade_fixture_manager.checkpoint_writes (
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


CREATE TABLE upgrade_fixture_manager.checkpoints (
    thread_id text NOT NULL,
    checkpoint_ns text DEFAULT ''::text NOT NULL,
    checkpoint_id text NOT NULL,
    parent_checkpoint_id text,
    type text,
    checkpoint jsonb NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL
);


CREATE TABLE upgrade_fixture_manager.children (
    task_id text NOT NULL,
    message_id text NOT NULL,
    delegate text NOT NULL,
    child_id text,
    ended integer DEFAULT 0 NOT NULL
);


CREATE TABLE upgrade_fixture_manager.messages (
    task_id text NOT NULL,
    number integer NOT NULL,
    sender text NOT NULL,
    id text NOT NULL,
    answers text,
    body bytea NOT NULL
);


CREATE TABLE upgrade_fixture_manager.procrastinate_events (
    id bigint NOT NULL,
    job_id bigint NOT NULL,
    type upgrade_fixture_manager.procrastinate_job_event_type,
    at timestamp with time zone DEFAULT now()
);


CREATE SEQUENCE upgrade_fixture_manager.procrastinate_events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE upgrade_fixture_manager.procrastinate_events_id_seq OWNED BY upgrade_fixture_manager.procrastinate_events.id;


CREATE SEQUENCE upgrade_fixture_manager.procrastinate_jobs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE upgrade_fixture_manager.procrastinate_jobs_id_seq OWNED BY upgrade_fixture_manager.procrastinate_jobs.id;


CREATE TABLE upgrade_fixture_manager.procrastinate_periodic_defers (
    id bigint NOT NULL,
    task_name character varying(128) NOT NULL,
    defer_timestamp bigint,
    job_id bigint,
    periodic_id character varying(128) DEFAULT ''::character varying NOT NULL
);


CREATE SEQUENCE upgrade_fixture_manager.procrastinate_periodic_defers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE upgrade_fixture_manager.procrastinate_periodic_defers_id_seq OWNED BY upgrade_fixture_manager.procrastinate_periodic_defers.id;


CREATE TABLE upgrade_fixture_manager.procrastinate_workers (
    id bigint NOT NULL,
    last_heartbeat timestamp with time zone DEFAULT now() NOT NULL
);


ALTER TABLE upgrade_fixture_manager.procrastinate_workers ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME upgrade_fixture_manager.procrastinate_workers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


CREATE TABLE upgrade_fixture_manager.spending (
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


CREATE TABLE upgrade_fixture_manager.tasks (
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


ALTER TABLE ONLY upgrade_fixture_manager.procrastinate_events ALTER COLUMN id SET DEFAULT nextval('upgrade_fixture_manager.procrastinate_events_id_seq'::regclass);


ALTER TABLE ONLY upgrade_fixture_manager.procrastinate_jobs ALTER COLUMN id SET DEFAULT nextval('upgrade_fixture_manager.procrastinate_jobs_id_seq'::regclass);


ALTER TABLE ONLY upgrade_fixture_manager.procrastinate_periodic_defers ALTER COLUMN id SET DEFAULT nextval('upgrade_fixture_manager.procrastinate_periodic_defers_id_seq'::regclass);


INSERT INTO upgrade_fixture_manager.alembic_version VALUES ('002');


INSERT INTO upgrade_fixture_manager.checkpoint_blobs VALUES ('97373eb9-296c-59c5-8086-3e1a58437922', '', '__start__', '00000000000000000000000000000001.0.7906807384571807', 'msgpack', '\x80');
INSERT INTO upgrade_fixture_manager.checkpoint_blobs VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', '', '__start__', '00000000000000000000000000000001.0.14396052985059005', 'msgpack', '\x80');
INSERT INTO upgrade_fixture_manager.checkpoint_blobs VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', '', 'asked', '00000000000000000000000000000003.0.7744081487058903', 'msgpack', '\x90');
INSERT INTO upgrade_fixture_manager.checkpoint_blobs VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', '', 'draft', '00000000000000000000000000000004.0.12394355974982019', 'msgpack', '\x8da4636f6465d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a86578616d706c657391ae61646428322c203329203d3d2035a57465737473a0a6726563697065a0a6706173746564d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a677616e746564ab7265766965772074686973a862795f6d6f64656cc2a8646973707574656490a764726f7070656490a5656469747390a772656e616d657380a77665726469637486a6706173736564c3a474657874d920546869732070617373207265737473206f6e20796f7572206578616d706c652ea866696e64696e677390a661647669636590a8756e746573746564c2aa756e7265616461626c6590a66a7564676564d94037336264633834373839333332633231303230626236666361303736346138356637643665646564333165366537666436353234306133616532303762313061');
INSERT INTO upgrade_fixture_manager.checkpoint_blobs VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', '', 'summary', '00000000000000000000000000000004.0.12394355974982019', 'msgpack', '\x87a77265776f726b7300a77265766965777301a5627261696ea472756c65a563616c6c7300a6746f6b656e7300a4636f7374cb0000000000000000a863757272656e6379a3555344');
INSERT INTO upgrade_fixture_manager.checkpoint_blobs VALUES ('7b08e1c1-2ce3-5fe9-9d3a-d3f891618c7b', '', '__start__', '00000000000000000000000000000001.0.9434033710657629', 'msgpack', '\x80');
INSERT INTO upgrade_fixture_manager.checkpoint_blobs VALUES ('7b08e1c1-2ce3-5fe9-9d3a-d3f891618c7b', '', 'asked', '00000000000000000000000000000003.0.6940155449634969', 'msgpack', '\x90');


INSERT INTO upgrade_fixture_manager.checkpoint_migrations VALUES (0);
INSERT INTO upgrade_fixture_manager.checkpoint_migrations VALUES (1);
INSERT INTO upgrade_fixture_manager.checkpoint_migrations VALUES (2);
INSERT INTO upgrade_fixture_manager.checkpoint_migrations VALUES (3);
INSERT INTO upgrade_fixture_manager.checkpoint_migrations VALUES (4);
INSERT INTO upgrade_fixture_manager.checkpoint_migrations VALUES (5);
INSERT INTO upgrade_fixture_manager.checkpoint_migrations VALUES (6);
INSERT INTO upgrade_fixture_manager.checkpoint_migrations VALUES (7);
INSERT INTO upgrade_fixture_manager.checkpoint_migrations VALUES (8);
INSERT INTO upgrade_fixture_manager.checkpoint_migrations VALUES (9);


INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('97373eb9-296c-59c5-8086-3e1a58437922', '', '1f2066a2-1b57-6c13-bfff-821854bc64b5', '1d5dadbd-9e57-d351-d73e-5c534cb17813', 0, 'branch:to:interpret', 'null', '\x', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('97373eb9-296c-59c5-8086-3e1a58437922', '', '1f2066a2-1b5a-6e50-8000-6e56e77029d0', '2cf73892-66b9-259e-3dc8-8195c6e54387', -3, '__interrupt__', 'msgpack', '\x91c802740293af6c616e6767726170682e7479706573a9496e7465727275707483a576616c756584a96d6573736167654964d92466396631336632392d623731352d353165372d393630372d663262623032313464623736a4726f6c65aa524f4c455f4147454e54a570617274739281a474657874d976576861742073686f756c64207468652066756e6374696f6e20646f3f20446573637269626520697420696e20612073656e74656e63652c206f7220706173746520507974686f6e20636f6465207769746820616e206578616d706c652073756368206173206061646428312c203229203d3d2033602e82a46461746183a474797065a66f626a656374aa70726f7065727469657381a6616e7377657281a474797065a6737472696e67a8726571756972656491a6616e73776572a86d6574616461746181d94c68747470733a2f2f6769746875622e636f6d2f61326170726f6a6563742f6578706572696d656e74616c2d6578742d737472756374757265642d696e7075742f747265652f6d61696e2f763184ab616e737765725f66726f6da6706572736f6ea861736b65645f6279a76d616e61676572a474797065ac696e7075745f736368656d61a26964d92466396631336632392d623731352d353165372d393630372d663262623032313464623736aa657874656e73696f6e7391d94c68747470733a2f2f6769746875622e636f6d2f61326170726f6a6563742f6578706572696d656e74616c2d6578742d737472756374757265642d696e7075742f747265652f6d61696e2f7631a26964d9206665323233396336373263363565356139393030623264373132663034663363af726573706f6e73655f736368656d61c0', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', '', '1f2066a2-30c4-6b03-bfff-a6a994558c4d', 'ace5eca0-336f-4bcb-553a-0a2b8940ca20', 0, 'branch:to:interpret', 'null', '\x', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', '', '1f2066a2-30c6-6502-8000-daabfc2967a9', 'a41b448c-8072-4726-e49c-d70810911b04', 0, 'words', 'msgpack', '\xd95e72657669657720746869730a6060600a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a6060600a0a61646428322c203329203d3d2035', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', '', '1f2066a2-30c6-6502-8000-daabfc2967a9', 'a41b448c-8072-4726-e49c-d70810911b04', 1, 'language', 'msgpack', '\xa2656e', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', '', '1f2066a2-30c6-6502-8000-daabfc2967a9', 'a41b448c-8072-4726-e49c-d70810911b04', 2, 'draft', 'null', '\x', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', '', '1f2066a2-30c6-6502-8000-daabfc2967a9', 'a41b448c-8072-4726-e49c-d70810911b04', 3, 'skill', 'msgpack', '\xb2696d706c656d656e745f66756e6374696f6e', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', '', '1f2066a2-30c6-6502-8000-daabfc2967a9', 'a41b448c-8072-4726-e49c-d70810911b04', 4, 'asked', 'msgpack', '\x90', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', '', '1f2066a2-30c6-6502-8000-daabfc2967a9', 'a41b448c-8072-4726-e49c-d70810911b04', 5, 'branch:to:delegate', 'null', '\x', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', '', '1f2066a2-310a-6b2a-8001-9a47bdfc79f8', 'b9be6741-9aa6-179e-50e3-2327d6fc572f', 0, 'draft', 'msgpack', '\x8da4636f6465d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a86578616d706c657391ae61646428322c203329203d3d2035a57465737473a0a6726563697065a0a6706173746564d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a677616e746564ab7265766965772074686973a862795f6d6f64656cc2a8646973707574656490a764726f7070656490a5656469747390a772656e616d657380a77665726469637486a6706173736564c3a474657874d920546869732070617373207265737473206f6e20796f7572206578616d706c652ea866696e64696e677390a661647669636590a8756e746573746564c2aa756e7265616461626c6590a66a7564676564d94037336264633834373839333332633231303230626236666361303736346138356637643665646564333165366537666436353234306133616532303762313061', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', '', '1f2066a2-310a-6b2a-8001-9a47bdfc79f8', 'b9be6741-9aa6-179e-50e3-2327d6fc572f', 1, 'summary', 'msgpack', '\x87a77265776f726b7300a77265766965777301a5627261696ea472756c65a563616c6c7300a6746f6b656e7300a4636f7374cb0000000000000000a863757272656e6379a3555344', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', '', '1f2066a2-310a-6b2a-8001-9a47bdfc79f8', 'b9be6741-9aa6-179e-50e3-2327d6fc572f', 2, 'orders', 'msgpack', '\x01', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', '', '1f2066a2-310a-6b2a-8001-9a47bdfc79f8', 'b9be6741-9aa6-179e-50e3-2327d6fc572f', 3, 'remark', 'msgpack', '\xa0', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', '', '1f2066a2-310a-6b2a-8001-9a47bdfc79f8', 'b9be6741-9aa6-179e-50e3-2327d6fc572f', 4, 'branch:to:approve', 'null', '\x', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', '', '1f2066a2-3513-6f8e-8002-e57ed4f385e4', '56704936-8842-62ef-6e33-4c15fdd67010', -3, '__interrupt__', 'msgpack', '\x91c802c60293af6c616e6767726170682e7479706573a9496e7465727275707483a576616c756584a96d6573736167654964d92437356530393061302d363766642d353930612d613936332d366632376166353666316264a4726f6c65aa524f4c455f4147454e54a570617274739281a474657874d9ae596f75722070617374656420636f646520706173736564207265766965772061732069742069732e0a0a606060707974686f6e0a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a6060600a0a5265776f726b73203020c2b72052657669657773203120c2b720427261696e2072756c6520c2b72043616c6c73203020c2b720436f737420243082a46461746183a474797065a66f626a656374aa70726f7065727469657382a8617070726f76656481a474797065a7626f6f6c65616ea7636f6d6d656e7481a474797065a6737472696e67a8726571756972656491a8617070726f766564a86d6574616461746181d94c68747470733a2f2f6769746875622e636f6d2f61326170726f6a6563742f6578706572696d656e74616c2d6578742d737472756374757265642d696e7075742f747265652f6d61696e2f763184ab616e737765725f66726f6da6706572736f6ea861736b65645f6279a76d616e61676572a474797065ac696e7075745f736368656d61a26964d92437356530393061302d363766642d353930612d613936332d366632376166353666316264aa657874656e73696f6e7391d94c68747470733a2f2f6769746875622e636f6d2f61326170726f6a6563742f6578706572696d656e74616c2d6578742d737472756374757265642d696e7075742f747265652f6d61696e2f7631a26964d9206135623837376366643638666333346463653634326363646664666231353634af726573706f6e73655f736368656d61c0', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('7b08e1c1-2ce3-5fe9-9d3a-d3f891618c7b', '', '1f2066a2-3761-6158-bfff-08b2dea0f3a8', '43b2671e-14ee-b2fe-689a-a1aa0987cedb', 0, 'branch:to:interpret', 'null', '\x', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('7b08e1c1-2ce3-5fe9-9d3a-d3f891618c7b', '', '1f2066a2-3762-6645-8000-5408d71a22ec', '98060c79-c912-1fe7-17c5-767b98e15c8b', 0, 'words', 'msgpack', '\xd95e72657669657720746869730a6060600a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a6060600a0a61646428322c203329203d3d2035', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('7b08e1c1-2ce3-5fe9-9d3a-d3f891618c7b', '', '1f2066a2-3762-6645-8000-5408d71a22ec', '98060c79-c912-1fe7-17c5-767b98e15c8b', 1, 'language', 'msgpack', '\xa2656e', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('7b08e1c1-2ce3-5fe9-9d3a-d3f891618c7b', '', '1f2066a2-3762-6645-8000-5408d71a22ec', '98060c79-c912-1fe7-17c5-767b98e15c8b', 2, 'draft', 'null', '\x', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('7b08e1c1-2ce3-5fe9-9d3a-d3f891618c7b', '', '1f2066a2-3762-6645-8000-5408d71a22ec', '98060c79-c912-1fe7-17c5-767b98e15c8b', 3, 'skill', 'msgpack', '\xb2696d706c656d656e745f66756e6374696f6e', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('7b08e1c1-2ce3-5fe9-9d3a-d3f891618c7b', '', '1f2066a2-3762-6645-8000-5408d71a22ec', '98060c79-c912-1fe7-17c5-767b98e15c8b', 4, 'asked', 'msgpack', '\x90', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('7b08e1c1-2ce3-5fe9-9d3a-d3f891618c7b', '', '1f2066a2-3762-6645-8000-5408d71a22ec', '98060c79-c912-1fe7-17c5-767b98e15c8b', 5, 'branch:to:delegate', 'null', '\x', '');


INSERT INTO upgrade_fixture_manager.checkpoints VALUES ('97373eb9-296c-59c5-8086-3e1a58437922', '', '1f2066a2-1b57-6c13-bfff-821854bc64b5', NULL, NULL, '{"v": 4, "id": "1f2066a2-1b57-6c13-bfff-821854bc64b5", "ts": "2027-01-02T05:05:30.374848+00:00", "versions_seen": {"__input__": {}}, "channel_values": {}, "channel_versions": {"__start__": "00000000000000000000000000000001.0.7906807384571807"}, "updated_channels": ["__start__"]}', '{"step": -1, "source": "input", "parents": {}}');
INSERT INTO upgrade_fixture_manager.checkpoints VALUES ('97373eb9-296c-59c5-8086-3e1a58437922', '', '1f2066a2-1b5a-6e50-8000-6e56e77029d0', '1f2066a2-1b57-6c13-bfff-821854bc64b5', NULL, '{"v": 4, "id": "1f2066a2-1b5a-6e50-8000-6e56e77029d0", "ts": "2027-01-02T05:05:30.376134+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.7906807384571807"}}, "channel_values": {"branch:to:interpret": null}, "channel_versions": {"__start__": "00000000000000000000000000000002.0.22476349847590704", "branch:to:interpret": "00000000000000000000000000000002.0.22476349847590704"}, "updated_channels": ["branch:to:interpret"]}', '{"step": 0, "source": "loop", "parents": {}}');
INSERT INTO upgrade_fixture_manager.checkpoints VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', '', '1f2066a2-30c4-6b03-bfff-a6a994558c4d', NULL, NULL, '{"v": 4, "id": "1f2066a2-30c4-6b03-bfff-a6a994558c4d", "ts": "2027-01-02T05:05:32.621480+00:00", "versions_seen": {"__input__": {}}, "channel_values": {}, "channel_versions": {"__start__": "00000000000000000000000000000001.0.14396052985059005"}, "updated_channels": ["__start__"]}', '{"step": -1, "source": "input", "parents": {}}');
INSERT INTO upgrade_fixture_manager.checkpoints VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', '', '1f2066a2-30c6-6502-8000-daabfc2967a9', '1f2066a2-30c4-6b03-bfff-a6a994558c4d', NULL, '{"v": 4, "id": "1f2066a2-30c6-6502-8000-daabfc2967a9", "ts": "2027-01-02T05:05:32.622144+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.14396052985059005"}}, "channel_values": {"branch:to:interpret": null}, "channel_versions": {"__start__": "00000000000000000000000000000002.0.5142142968850864", "branch:to:interpret": "00000000000000000000000000000002.0.5142142968850864"}, "updated_channels": ["branch:to:interpret"]}', '{"step": 0, "source": "loop", "parents": {}}');
INSERT INTO upgrade_fixture_manager.checkpoints VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', '', '1f2066a2-310a-6b2a-8001-9a47bdfc79f8', '1f2066a2-30c6-6502-8000-daabfc2967a9', NULL, '{"v": 4, "id": "1f2066a2-310a-6b2a-8001-9a47bdfc79f8", "ts": "2027-01-02T05:05:32.650144+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.14396052985059005"}, "interpret": {"branch:to:interpret": "00000000000000000000000000000002.0.5142142968850864"}}, "channel_values": {"draft": null, "skill": "implement_function", "words": "review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5", "language": "en", "branch:to:delegate": null}, "channel_versions": {"asked": "00000000000000000000000000000003.0.7744081487058903", "draft": "00000000000000000000000000000003.0.7744081487058903", "skill": "00000000000000000000000000000003.0.7744081487058903", "words": "00000000000000000000000000000003.0.7744081487058903", "language": "00000000000000000000000000000003.0.7744081487058903", "__start__": "00000000000000000000000000000002.0.5142142968850864", "branch:to:delegate": "00000000000000000000000000000003.0.7744081487058903", "branch:to:interpret": "00000000000000000000000000000003.0.7744081487058903"}, "updated_channels": ["asked", "branch:to:delegate", "draft", "language", "skill", "words"]}', '{"step": 1, "source": "loop", "parents": {}}');
INSERT INTO upgrade_fixture_manager.checkpoints VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', '', '1f2066a2-3513-6f8e-8002-e57ed4f385e4', '1f2066a2-310a-6b2a-8001-9a47bdfc79f8', NULL, '{"v": 4, "id": "1f2066a2-3513-6f8e-8002-e57ed4f385e4", "ts": "2027-01-02T05:05:33.073374+00:00", "versions_seen": {"delegate": {"branch:to:delegate": "00000000000000000000000000000003.0.7744081487058903"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.14396052985059005"}, "interpret": {"branch:to:interpret": "00000000000000000000000000000002.0.5142142968850864"}}, "channel_values": {"skill": "implement_function", "words": "review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5", "orders": 1, "remark": "", "language": "en", "branch:to:approve": null}, "channel_versions": {"asked": "00000000000000000000000000000003.0.7744081487058903", "draft": "00000000000000000000000000000004.0.12394355974982019", "skill": "00000000000000000000000000000003.0.7744081487058903", "words": "00000000000000000000000000000003.0.7744081487058903", "orders": "00000000000000000000000000000004.0.12394355974982019", "remark": "00000000000000000000000000000004.0.12394355974982019", "summary": "00000000000000000000000000000004.0.12394355974982019", "language": "00000000000000000000000000000003.0.7744081487058903", "__start__": "00000000000000000000000000000002.0.5142142968850864", "branch:to:approve": "00000000000000000000000000000004.0.12394355974982019", "branch:to:delegate": "00000000000000000000000000000004.0.12394355974982019", "branch:to:interpret": "00000000000000000000000000000003.0.7744081487058903"}, "updated_channels": ["branch:to:approve", "draft", "orders", "remark", "summary"]}', '{"step": 2, "source": "loop", "parents": {}}');
INSERT INTO upgrade_fixture_manager.checkpoints VALUES ('7b08e1c1-2ce3-5fe9-9d3a-d3f891618c7b', '', '1f2066a2-3761-6158-bfff-08b2dea0f3a8', NULL, NULL, '{"v": 4, "id": "1f2066a2-3761-6158-bfff-08b2dea0f3a8", "ts": "2027-01-02T05:05:33.314685+00:00", "versions_seen": {"__input__": {}}, "channel_values": {}, "channel_versions": {"__start__": "00000000000000000000000000000001.0.9434033710657629"}, "updated_channels": ["__start__"]}', '{"step": -1, "source": "input", "parents": {}}');
INSERT INTO upgrade_fixture_manager.checkpoints VALUES ('7b08e1c1-2ce3-5fe9-9d3a-d3f891618c7b', '', '1f2066a2-3762-6645-8000-5408d71a22ec', '1f2066a2-3761-6158-bfff-08b2dea0f3a8', NULL, '{"v": 4, "id": "1f2066a2-3762-6645-8000-5408d71a22ec", "ts": "2027-01-02T05:05:33.315220+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.9434033710657629"}}, "channel_values": {"branch:to:interpret": null}, "channel_versions": {"__start__": "00000000000000000000000000000002.0.7042488287831481", "branch:to:interpret": "00000000000000000000000000000002.0.7042488287831481"}, "updated_channels": ["branch:to:interpret"]}', '{"step": 0, "source": "loop", "parents": {}}');
INSERT INTO upgrade_fixture_manager.checkpoints VALUES ('7b08e1c1-2ce3-5fe9-9d3a-d3f891618c7b', '', '1f2066a2-3796-609c-8001-a58eafa7c0c3', '1f2066a2-3762-6645-8000-5408d71a22ec', NULL, '{"v": 4, "id": "1f2066a2-3796-609c-8001-a58eafa7c0c3", "ts": "2027-01-02T05:05:33.336364+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.9434033710657629"}, "interpret": {"branch:to:interpret": "00000000000000000000000000000002.0.7042488287831481"}}, "channel_values": {"draft": null, "skill": "implement_function", "words": "review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5", "language": "en", "branch:to:delegate": null}, "channel_versions": {"asked": "00000000000000000000000000000003.0.6940155449634969", "draft": "00000000000000000000000000000003.0.6940155449634969", "skill": "00000000000000000000000000000003.0.6940155449634969", "words": "00000000000000000000000000000003.0.6940155449634969", "language": "00000000000000000000000000000003.0.6940155449634969", "__start__": "00000000000000000000000000000002.0.7042488287831481", "branch:to:delegate": "00000000000000000000000000000003.0.6940155449634969", "branch:to:interpret": "00000000000000000000000000000003.0.6940155449634969"}, "updated_channels": ["asked", "branch:to:delegate", "draft", "language", "skill", "words"]}', '{"step": 1, "source": "loop", "parents": {}}');


INSERT INTO upgrade_fixture_manager.children VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', '8e6aed8b-06fe-5e1a-aa7c-aac0cd103817', 'worker', '38055561-ab7b-56f3-89ea-6cd7ffa62347', 1);
INSERT INTO upgrade_fixture_manager.children VALUES ('7b08e1c1-2ce3-5fe9-9d3a-d3f891618c7b', '64b7e0b5-7495-5b8f-81f8-f69150f24607', 'worker', 'e56cbda7-6299-5d45-b89a-306db84783be', 0);


INSERT INTO upgrade_fixture_manager.messages VALUES ('97373eb9-296c-59c5-8086-3e1a58437922', 1, 'bot', 'cca0587fdf25388b', NULL, '\x0a1063636130353837666466323533383862122430323335396363382d306234302d346562322d613039342d3537653766396463313965361a2439373337336562392d323936632d353963352d383038362d33653161353834333739323220012a050a03616263329c040a99040a1475726e3a74687265616465736b3a6132613a76311280042afd030ae5030a066c696d69747312da0332d7030a4c2a4a0a100a036361701209110000000000c072400a110a046c6566741209110000000000c072400a100a056d6574657212071a0563616c6c730a110a0573636f706512081a06706572736f6e0a4d2a4b0a100a036361701209110000000080843e410a110a046c6566741209110000000080843e410a110a056d6574657212081a06746f6b656e730a110a0573636f706512081a06706572736f6e0a4b2a490a100a0363617012091100000000000000400a110a046c65667412091100000000000000400a0f0a056d6574657212061a04636f73740a110a0573636f706512081a06706572736f6e0a4d2a4b0a100a036361701209110000000000409f400a110a046c6566741209110000000000409f400a100a056d6574657212071a0563616c6c730a120a0573636f706512091a076368616e6e656c0a4e2a4c0a100a0363617012091100000000d01263410a110a046c65667412091100000000d01263410a110a056d6574657212081a06746f6b656e730a120a0573636f706512091a076368616e6e656c0a4c2a4a0a100a0363617012091100000000000014400a110a046c65667412091100000000000014400a0f0a056d6574657212061a04636f73740a120a0573636f706512091a076368616e6e656c0a130a046b696e64120b1a09616c6c6f77616e6365');
INSERT INTO upgrade_fixture_manager.messages VALUES ('97373eb9-296c-59c5-8086-3e1a58437922', 2, '', 'f9f13f29-b715-51e7-9607-f2bb0214db76', NULL, '\x0a2466396631336632392d623731352d353165372d393630372d663262623032313464623736122430323335396363382d306234302d346562322d613039342d3537653766396463313965361a2439373337336562392d323936632d353963352d383038362d33653161353834333739323220022a780a76576861742073686f756c64207468652066756e6374696f6e20646f3f20446573637269626520697420696e20612073656e74656e63652c206f7220706173746520507974686f6e20636f6465207769746820616e206578616d706c652073756368206173206061646428312c203229203d3d2033602e2ab00222602a5e0a180a087265717569726564120c320a0a081a06616e737765720a300a0a70726f7065727469657312222a200a1e0a06616e7377657212142a120a100a047479706512081a06737472696e670a100a047479706512081a066f626a6563742acb010ac8010a4c68747470733a2f2f6769746875622e636f6d2f61326170726f6a6563742f6578706572696d656e74616c2d6578742d737472756374757265642d696e7075742f747265652f6d61696e2f763112782a760a150a0861736b65645f627912091a076d616e616765720a2c0a02696412261a2466396631336632392d623731352d353165372d393630372d6632626230323134646237360a170a0b616e737765725f66726f6d12081a06706572736f6e0a160a0474797065120e1a0c696e7075745f736368656d613a4c68747470733a2f2f6769746875622e636f6d2f61326170726f6a6563742f6578706572696d656e74616c2d6578742d737472756374757265642d696e7075742f747265652f6d61696e2f7631');
INSERT INTO upgrade_fixture_manager.messages VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', 1, 'bot', 'e7e121a58a10bdce', NULL, '\x0a1065376531323161353861313062646365122439366632346631342d666239312d343863352d626238352d6563626166383830313634651a2463356563353034392d366338632d353030312d396133302d39373866646631306638303220012a600a5e72657669657720746869730a6060600a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a6060600a0a61646428322c203329203d3d2035329c040a99040a1475726e3a74687265616465736b3a6132613a76311280042afd030ae5030a066c696d69747312da0332d7030a4c2a4a0a100a036361701209110000000000c072400a110a046c6566741209110000000000c072400a100a056d6574657212071a0563616c6c730a110a0573636f706512081a06706572736f6e0a4d2a4b0a100a036361701209110000000080843e410a110a046c6566741209110000000080843e410a110a056d6574657212081a06746f6b656e730a110a0573636f706512081a06706572736f6e0a4b2a490a100a0363617012091100000000000000400a110a046c65667412091100000000000000400a0f0a056d6574657212061a04636f73740a110a0573636f706512081a06706572736f6e0a4d2a4b0a100a036361701209110000000000409f400a110a046c6566741209110000000000409f400a100a056d6574657212071a0563616c6c730a120a0573636f706512091a076368616e6e656c0a4e2a4c0a100a0363617012091100000000d01263410a110a046c65667412091100000000d01263410a110a056d6574657212081a06746f6b656e730a120a0573636f706512091a076368616e6e656c0a4c2a4a0a100a0363617012091100000000000014400a110a046c65667412091100000000000014400a0f0a056d6574657212061a04636f73740a120a0573636f706512091a076368616e6e656c0a130a046b696e64120b1a09616c6c6f77616e6365');
INSERT INTO upgrade_fixture_manager.messages VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', 2, '', 'a0fe3db4-379d-5bc0-b92d-41ebcdc8b9c5', NULL, '\x0a2461306665336462342d333739642d356263302d623932642d343165626364633862396335122439366632346631342d666239312d343863352d626238352d6563626166383830313634651a2463356563353034392d366338632d353030312d396133302d39373866646631306638303220022a8f0122572a550a0f0a02627912091a076d616e616765720a130a046b696e64120b1a0964656c6567617465640a0e0a02746f12081a06776f726b65720a1d0a05736b696c6c12141a12696d706c656d656e745f66756e6374696f6e2a340a320a1475726e3a74687265616465736b3a6132613a7631121a2a180a160a046b696e64120e1a0c666f725f70726f6772616d7332710a6f0a1475726e3a74687265616465736b3a6132613a763112572a550a0f0a02627912091a076d616e616765720a130a046b696e64120b1a0964656c6567617465640a0e0a02746f12081a06776f726b65720a1d0a05736b696c6c12141a12696d706c656d656e745f66756e6374696f6e');
INSERT INTO upgrade_fixture_manager.messages VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', 3, '', 'dc1ddc79-620b-5e79-a25b-efffe6c1cd31', NULL, '\x0a2464633164646337392d363230622d356537392d613235622d656666666536633163643331122439366632346631342d666239312d343863352d626238352d6563626166383830313634651a2463356563353034392d366338632d353030312d396133302d39373866646631306638303220022a890122512a4f0a160a05736b696c6c120d1a0b7265766965775f636f64650a130a046b696e64120b1a0964656c6567617465640a100a02746f120a1a0872657669657765720a0e0a02627912081a06776f726b65722a340a320a1475726e3a74687265616465736b3a6132613a7631121a2a180a160a046b696e64120e1a0c666f725f70726f6772616d73326b0a690a1475726e3a74687265616465736b3a6132613a763112512a4f0a160a05736b696c6c120d1a0b7265766965775f636f64650a130a046b696e64120b1a0964656c6567617465640a100a02746f120a1a0872657669657765720a0e0a02627912081a06776f726b6572');
INSERT INTO upgrade_fixture_manager.messages VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', 4, '', '8272c456-d73f-5335-9eb3-3d7fe1fccc5b', NULL, '\x0a2438323732633435362d643733662d353333352d396562332d336437666531666363633562122439366632346631342d666239312d343863352d626238352d6563626166383830313634651a2463356563353034392d366338632d353030312d396133302d39373866646631306638303220022a220a20546869732070617373207265737473206f6e20796f7572206578616d706c652e32ac010aa9010a1475726e3a74687265616465736b3a6132613a76311290012a8d010a120a05726f756e64120911000000000000f03f0a110a046b696e6412091a07766572646963740a440a04636f6465123c1a3a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a0c0a06706173736564120220010a100a026279120a1a087265766965776572');
INSERT INTO upgrade_fixture_manager.messages VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', 5, '', '75e090a0-67fd-590a-a963-6f27af56f1bd', NULL, '\x0a2437356530393061302d363766642d353930612d613936332d366632376166353666316264122439366632346631342d666239312d343863352d626238352d6563626166383830313634651a2463356563353034392d366338632d353030312d396133302d39373866646631306638303220022ab1010aae01596f75722070617374656420636f646520706173736564207265766965772061732069742069732e0a0a606060707974686f6e0a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a6060600a0a5265776f726b73203020c2b72052657669657773203120c2b720427261696e2072756c6520c2b72043616c6c73203020c2b720436f73742024302ad8022287012a84010a1a0a087265717569726564120e320c0a0a1a08617070726f7665640a540a0a70726f7065727469657312462a440a210a08617070726f76656412152a130a110a047479706512091a07626f6f6c65616e0a1f0a07636f6d6d656e7412142a120a100a047479706512081a06737472696e670a100a047479706512081a066f626a6563742acb010ac8010a4c68747470733a2f2f6769746875622e636f6d2f61326170726f6a6563742f6578706572696d656e74616c2d6578742d737472756374757265642d696e7075742f747265652f6d61696e2f763112782a760a150a0861736b65645f627912091a076d616e616765720a2c0a02696412261a2437356530393061302d363766642d353930612d613936332d3666323761663536663162640a170a0b616e737765725f66726f6d12081a06706572736f6e0a160a0474797065120e1a0c696e7075745f736368656d613a4c68747470733a2f2f6769746875622e636f6d2f61326170726f6a6563742f6578706572696d656e74616c2d6578742d737472756374757265642d696e7075742f747265652f6d61696e2f7631');
INSERT INTO upgrade_fixture_manager.messages VALUES ('7b08e1c1-2ce3-5fe9-9d3a-d3f891618c7b', 1, 'bot', '24fb57272bd1875f', NULL, '\x0a1032346662353732373262643138373566122436326361643563662d376533342d346463362d386262362d3964323932393863356431651a2437623038653163312d326365332d356665392d396433612d64336638393136313863376220012a600a5e72657669657720746869730a6060600a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a6060600a0a61646428322c203329203d3d2035329c040a99040a1475726e3a74687265616465736b3a6132613a76311280042afd030ae5030a066c696d69747312da0332d7030a4c2a4a0a100a036361701209110000000000c072400a110a046c6566741209110000000000c072400a100a056d6574657212071a0563616c6c730a110a0573636f706512081a06706572736f6e0a4d2a4b0a100a036361701209110000000080843e410a110a046c6566741209110000000080843e410a110a056d6574657212081a06746f6b656e730a110a0573636f706512081a06706572736f6e0a4b2a490a100a0363617012091100000000000000400a110a046c65667412091100000000000000400a0f0a056d6574657212061a04636f73740a110a0573636f706512081a06706572736f6e0a4d2a4b0a100a036361701209110000000000409f400a110a046c6566741209110000000000409f400a100a056d6574657212071a0563616c6c730a120a0573636f706512091a076368616e6e656c0a4e2a4c0a100a0363617012091100000000d01263410a110a046c65667412091100000000d01263410a110a056d6574657212081a06746f6b656e730a120a0573636f706512091a076368616e6e656c0a4c2a4a0a100a0363617012091100000000000014400a110a046c65667412091100000000000014400a0f0a056d6574657212061a04636f73740a120a0573636f706512091a076368616e6e656c0a130a046b696e64120b1a09616c6c6f77616e6365');
INSERT INTO upgrade_fixture_manager.messages VALUES ('7b08e1c1-2ce3-5fe9-9d3a-d3f891618c7b', 2, '', '1100e239-b4d3-5d4a-b695-11d44fae775a', NULL, '\x0a2431313030653233392d623464332d356434612d623639352d313164343466616537373561122436326361643563662d376533342d346463362d386262362d3964323932393863356431651a2437623038653163312d326365332d356665392d396433612d64336638393136313863376220022a8f0122572a550a0f0a02627912091a076d616e616765720a130a046b696e64120b1a0964656c6567617465640a0e0a02746f12081a06776f726b65720a1d0a05736b696c6c12141a12696d706c656d656e745f66756e6374696f6e2a340a320a1475726e3a74687265616465736b3a6132613a7631121a2a180a160a046b696e64120e1a0c666f725f70726f6772616d7332710a6f0a1475726e3a74687265616465736b3a6132613a763112572a550a0f0a02627912091a076d616e616765720a130a046b696e64120b1a0964656c6567617465640a0e0a02746f12081a06776f726b65720a1d0a05736b696c6c12141a12696d706c656d656e745f66756e6374696f6e');
INSERT INTO upgrade_fixture_manager.messages VALUES ('7b08e1c1-2ce3-5fe9-9d3a-d3f891618c7b', 3, '', 'a6f15d36-ac09-50aa-888b-535b363a1528', NULL, '\x0a2461366631356433362d616330392d353061612d383838622d353335623336336131353238122436326361643563662d376533342d346463362d386262362d3964323932393863356431651a2437623038653163312d326365332d356665392d396433612d64336638393136313863376220022a890122512a4f0a160a05736b696c6c120d1a0b7265766965775f636f64650a130a046b696e64120b1a0964656c6567617465640a100a02746f120a1a0872657669657765720a0e0a02627912081a06776f726b65722a340a320a1475726e3a74687265616465736b3a6132613a7631121a2a180a160a046b696e64120e1a0c666f725f70726f6772616d73326b0a690a1475726e3a74687265616465736b3a6132613a763112512a4f0a160a05736b696c6c120d1a0b7265766965775f636f64650a130a046b696e64120b1a0964656c6567617465640a100a02746f120a1a0872657669657765720a0e0a02627912081a06776f726b6572');


INSERT INTO upgrade_fixture_manager.procrastinate_events VALUES (5, 3, 'deferred', '2027-01-02 05:05:33.293089+00');
INSERT INTO upgrade_fixture_manager.procrastinate_events VALUES (6, 3, 'started', '2027-01-02 05:05:33.295052+00');


INSERT INTO upgrade_fixture_manager.procrastinate_jobs VALUES (3, 'upgrade_fixture_manager.task', 'task', 0, 'task:7b08e1c1-2ce3-5fe9-9d3a-d3f891618c7b', 'task:7b08e1c1-2ce3-5fe9-9d3a-d3f891618c7b', '{"key": "7b08e1c1-2ce3-5fe9-9d3a-d3f891618c7b"}', 'doing', NULL, 0, false, 1);


INSERT INTO upgrade_fixture_manager.procrastinate_workers OVERRIDING SYSTEM VALUE VALUES (1, '2027-01-02 05:05:33.188566+00');


INSERT INTO upgrade_fixture_manager.tasks VALUES ('97373eb9-296c-59c5-8086-3e1a58437922', 'bot', '02359cc8-0b40-4eb2-a094-57e7f9dc19e6', 'input-required', 2, 2, NULL, 1798866330190410, 1798866332395064, 0);
INSERT INTO upgrade_fixture_manager.tasks VALUES ('c5ec5049-6c8c-5001-9a30-978fdf10f802', 'bot', '96f24f14-fb91-48c5-bb85-ecbaf880164e', 'input-required', 5, 5, NULL, 1798866332579853, 1798866333109204, 0);
INSERT INTO upgrade_fixture_manager.tasks VALUES ('7b08e1c1-2ce3-5fe9-9d3a-d3f891618c7b', 'bot', '62cad5cf-7e34-4dc6-8bb6-9d29298c5d1e', 'working', 3, 3, NULL, 1798866333268699, 1798866333531522, 0);


SELECT pg_catalog.setval('upgrade_fixture_manager.procrastinate_events_id_seq', 6, true);


SELECT pg_catalog.setval('upgrade_fixture_manager.procrastinate_jobs_id_seq', 3, true);


SELECT pg_catalog.setval('upgrade_fixture_manager.procrastinate_periodic_defers_id_seq', 1, false);


SELECT pg_catalog.setval('upgrade_fixture_manager.procrastinate_workers_id_seq', 1, true);


ALTER TABLE ONLY upgrade_fixture_manager.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);


ALTER TABLE ONLY upgrade_fixture_manager.checkpoint_blobs
    ADD CONSTRAINT checkpoint_blobs_pkey PRIMARY KEY (thread_id, checkpoint_ns, channel, version);


ALTER TABLE ONLY upgrade_fixture_manager.checkpoint_migrations
    ADD CONSTRAINT checkpoint_migrations_pkey PRIMARY KEY (v);


ALTER TABLE ONLY upgrade_fixture_manager.checkpoint_writes
    ADD CONSTRAINT checkpoint_writes_pkey PRIMARY KEY (thread_id, checkpoint_ns, checkpoint_id, task_id, idx);


ALTER TABLE ONLY upgrade_fixture_manager.checkpoints
    ADD CONSTRAINT checkpoints_pkey PRIMARY KEY (thread_id, checkpoint_ns, checkpoint_id);


ALTER TABLE ONLY upgrade_fixture_manager.children
    ADD CONSTRAINT children_pkey PRIMARY KEY (task_id, message_id);


ALTER TABLE ONLY upgrade_fixture_manager.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (task_id, number);


ALTER TABLE ONLY upgrade_fixture_manager.messages
    ADD CONSTRAINT messages_sender_id_key UNIQUE (sender, id);


ALTER TABLE ONLY upgrade_fixture_manager.procrastinate_events
    ADD CONSTRAINT procrastinate_events_pkey PRIMARY KEY (id);


ALTER TABLE ONLY upgrade_fixture_manager.procrastinate_jobs
    ADD CONSTRAINT procrastinate_jobs_pkey PRIMARY KEY (id);


ALTER TABLE ONLY upgrade_fixture_manager.procrastinate_periodic_defers
    ADD CONSTRAINT procrastinate_periodic_defers_pkey PRIMARY KEY (id);


ALTER TABLE ONLY upgrade_fixture_manager.procrastinate_periodic_defers
    ADD CONSTRAINT procrastinate_periodic_defers_unique UNIQUE (task_name, periodic_id, defer_timestamp);


ALTER TABLE ONLY upgrade_fixture_manager.procrastinate_workers
    ADD CONSTRAINT procrastinate_workers_pkey PRIMARY KEY (id);


ALTER TABLE ONLY upgrade_fixture_manager.spending
    ADD CONSTRAINT spending_pkey PRIMARY KEY (task_id, id);


ALTER TABLE ONLY upgrade_fixture_manager.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);


CREATE INDEX checkpoint_blobs_thread_id_idx ON upgrade_fixture_manager.checkpoint_blobs USING btree (thread_id);


CREATE INDEX checkpoint_writes_thread_id_idx ON upgrade_fixture_manager.checkpoint_writes USING btree (thread_id);


CREATE INDEX checkpoints_thread_id_idx ON upgrade_fixture_manager.checkpoints USING btree (thread_id);


CREATE INDEX children_running ON upgrade_fixture_manager.children USING btree (task_id) WHERE (ended = 0);


CREATE INDEX idx_procrastinate_jobs_worker_not_null ON upgrade_fixture_manager.procrastinate_jobs USING btree (worker_id) WHERE ((worker_id IS NOT NULL) AND (status = 'doing'::upgrade_fixture_manager.procrastinate_job_status));


CREATE INDEX idx_procrastinate_workers_last_heartbeat ON upgrade_fixture_manager.procrastinate_workers USING btree (last_heartbeat);


CREATE INDEX procrastinate_events_job_id_fkey_v1 ON upgrade_fixture_manager.procrastinate_events USING btree (job_id);


CREATE INDEX procrastinate_jobs_id_lock_idx_v1 ON upgrade_fixture_manager.procrastinate_jobs USING btree (id, lock) WHERE (status = ANY (ARRAY['todo'::upgrade_fixture_manager.procrastinate_job_status, 'doing'::upgrade_fixture_manager.procrastinate_job_status]));


CREATE UNIQUE INDEX procrastinate_jobs_lock_idx_v1 ON upgrade_fixture_manager.procrastinate_jobs USING btree (lock) WHERE (status = 'doing'::upgrade_fixture_manager.procrastinate_job_status);


CREATE INDEX procrastinate_jobs_priority_idx_v1 ON upgrade_fixture_manager.procrastinate_jobs USING btree (priority DESC, id) WHERE (status = 'todo'::upgrade_fixture_manager.procrastinate_job_status);


CREATE INDEX procrastinate_jobs_queue_name_idx_v1 ON upgrade_fixture_manager.procrastinate_jobs USING btree (queue_name);


CREATE UNIQUE INDEX procrastinate_jobs_queueing_lock_idx_v1 ON upgrade_fixture_manager.procrastinate_jobs USING btree (queueing_lock) WHERE (status = 'todo'::upgrade_fixture_manager.procrastinate_job_status);


CREATE INDEX procrastinate_periodic_defers_job_id_fkey_v1 ON upgrade_fixture_manager.procrastinate_periodic_defers USING btree (job_id);


CREATE INDEX spending_by_day ON upgrade_fixture_manager.spending USING btree (day, calls, tokens, cost);


CREATE INDEX tasks_by_context ON upgrade_fixture_manager.tasks USING btree (caller, context_id, created);


CREATE INDEX tasks_ended ON upgrade_fixture_manager.tasks USING btree (swept, updated) WHERE (state <> ALL (ARRAY['working'::text, 'input-required'::text]));


CREATE INDEX tasks_working ON upgrade_fixture_manager.tasks USING btree (id) WHERE (state = 'working'::text);


CREATE TRIGGER procrastinate_jobs_notify_queue_job_aborted_v1 AFTER UPDATE OF abort_requested ON upgrade_fixture_manager.procrastinate_jobs FOR EACH ROW WHEN (((old.abort_requested = false) AND (new.abort_requested = true) AND (new.status = 'doing'::upgrade_fixture_manager.procrastinate_job_status))) EXECUTE FUNCTION upgrade_fixture_manager.procrastinate_notify_queue_abort_job_v1();


CREATE TRIGGER procrastinate_jobs_notify_queue_job_inserted_v1 AFTER INSERT ON upgrade_fixture_manager.procrastinate_jobs FOR EACH ROW WHEN ((new.status = 'todo'::upgrade_fixture_manager.procrastinate_job_status)) EXECUTE FUNCTION upgrade_fixture_manager.procrastinate_notify_queue_job_inserted_v1();


CREATE TRIGGER procrastinate_trigger_abort_requested_events_v1 AFTER UPDATE OF abort_requested ON upgrade_fixture_manager.procrastinate_jobs FOR EACH ROW WHEN ((new.abort_requested = true)) EXECUTE FUNCTION upgrade_fixture_manager.procrastinate_trigger_abort_requested_events_procedure_v1();


CREATE TRIGGER procrastinate_trigger_delete_jobs_v1 BEFORE DELETE ON upgrade_fixture_manager.procrastinate_jobs FOR EACH ROW EXECUTE FUNCTION upgrade_fixture_manager.procrastinate_unlink_periodic_defers_v1();


CREATE TRIGGER procrastinate_trigger_scheduled_events_v1 AFTER INSERT OR UPDATE ON upgrade_fixture_manager.procrastinate_jobs FOR EACH ROW WHEN (((new.scheduled_at IS NOT NULL) AND (new.status = 'todo'::upgrade_fixture_manager.procrastinate_job_status))) EXECUTE FUNCTION upgrade_fixture_manager.procrastinate_trigger_function_scheduled_events_v1();


CREATE TRIGGER procrastinate_trigger_status_events_insert_v1 AFTER INSERT ON upgrade_fixture_manager.procrastinate_jobs FOR EACH ROW WHEN ((new.status = 'todo'::upgrade_fixture_manager.procrastinate_job_status)) EXECUTE FUNCTION upgrade_fixture_manager.procrastinate_trigger_function_status_events_insert_v1();


CREATE TRIGGER procrastinate_trigger_status_events_update_v1 AFTER UPDATE OF status ON upgrade_fixture_manager.procrastinate_jobs FOR EACH ROW EXECUTE FUNCTION upgrade_fixture_manager.procrastinate_trigger_function_status_events_update_v1();


ALTER TABLE ONLY upgrade_fixture_manager.procrastinate_events
    ADD CONSTRAINT procrastinate_events_job_id_fkey FOREIGN KEY (job_id) REFERENCES upgrade_fixture_manager.procrastinate_jobs(id) ON DELETE CASCADE;


ALTER TABLE ONLY upgrade_fixture_manager.procrastinate_jobs
    ADD CONSTRAINT procrastinate_jobs_worker_id_fkey FOREIGN KEY (worker_id) REFERENCES upgrade_fixture_manager.procrastinate_workers(id) ON DELETE SET NULL;


ALTER TABLE ONLY upgrade_fixture_manager.procrastinate_periodic_defers
    ADD CONSTRAINT procrastinate_periodic_defers_job_id_fkey FOREIGN KEY (job_id) REFERENCES upgrade_fixture_manager.procrastinate_jobs(id);


