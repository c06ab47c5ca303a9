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


INSERT INTO upgrade_fixture_manager.checkpoint_blobs VALUES ('bd10f04c-2a4b-58a6-a320-1e7fb1ff0101', '', '__start__', '00000000000000000000000000000001.0.678291161013266', 'msgpack', '\x80');
INSERT INTO upgrade_fixture_manager.checkpoint_blobs VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', '', '__start__', '00000000000000000000000000000001.0.08501218459800464', 'msgpack', '\x80');
INSERT INTO upgrade_fixture_manager.checkpoint_blobs VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', '', 'asked', '00000000000000000000000000000003.0.5888082234243266', 'msgpack', '\x90');
INSERT INTO upgrade_fixture_manager.checkpoint_blobs VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', '', 'draft', '00000000000000000000000000000004.0.3929459117400321', 'msgpack', '\x8da4636f6465d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a86578616d706c657391ae61646428322c203329203d3d2035a57465737473a0a6726563697065a0a6706173746564d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a677616e746564ab7265766965772074686973a862795f6d6f64656cc2a8646973707574656490a764726f7070656490a5656469747390a772656e616d657380a77665726469637486a6706173736564c3a474657874d920546869732070617373207265737473206f6e20796f7572206578616d706c652ea866696e64696e677390a661647669636590a8756e746573746564c2aa756e7265616461626c6590a66a7564676564d94037336264633834373839333332633231303230626236666361303736346138356637643665646564333165366537666436353234306133616532303762313061');
INSERT INTO upgrade_fixture_manager.checkpoint_blobs VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', '', 'summary', '00000000000000000000000000000004.0.3929459117400321', 'msgpack', '\x87a77265776f726b7300a77265766965777301a5627261696ea472756c65a563616c6c7300a6746f6b656e7300a4636f7374cb0000000000000000a863757272656e6379a3555344');
INSERT INTO upgrade_fixture_manager.checkpoint_blobs VALUES ('ea0ab9a2-22d1-5d2c-81bb-3b3f29d8f77f', '', '__start__', '00000000000000000000000000000001.0.7664666216405228', 'msgpack', '\x80');
INSERT INTO upgrade_fixture_manager.checkpoint_blobs VALUES ('ea0ab9a2-22d1-5d2c-81bb-3b3f29d8f77f', '', 'asked', '00000000000000000000000000000003.0.5873791373685927', 'msgpack', '\x90');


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


INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('bd10f04c-2a4b-58a6-a320-1e7fb1ff0101', '', '1f2066c0-17f6-6477-bfff-f13e2c84939f', 'e17bc067-d8b7-d7f8-79a0-4ee6d0458bb9', 0, 'branch:to:interpret', 'null', '\x', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('bd10f04c-2a4b-58a6-a320-1e7fb1ff0101', '', '1f2066c0-17f8-6e4a-8000-b456452a449c', 'd8512587-c0ce-f24b-4ca9-a1808b5b4d61', -3, '__interrupt__', 'msgpack', '\x91c802740293af6c616e6767726170682e7479706573a9496e7465727275707483a576616c756584a96d6573736167654964d92465386131643630632d623064352d353134382d383932642d383136366532323239323734a4726f6c65aa524f4c455f4147454e54a570617274739281a474657874d976576861742073686f756c64207468652066756e6374696f6e20646f3f20446573637269626520697420696e20612073656e74656e63652c206f7220706173746520507974686f6e20636f6465207769746820616e206578616d706c652073756368206173206061646428312c203229203d3d2033602e82a46461746183a474797065a66f626a656374aa70726f7065727469657381a6616e7377657281a474797065a6737472696e67a8726571756972656491a6616e73776572a86d6574616461746181d94c68747470733a2f2f6769746875622e636f6d2f61326170726f6a6563742f6578706572696d656e74616c2d6578742d737472756374757265642d696e7075742f747265652f6d61696e2f763184ab616e737765725f66726f6da6706572736f6ea861736b65645f6279a76d616e61676572a474797065ac696e7075745f736368656d61a26964d92465386131643630632d623064352d353134382d383932642d383136366532323239323734aa657874656e73696f6e7391d94c68747470733a2f2f6769746875622e636f6d2f61326170726f6a6563742f6578706572696d656e74616c2d6578742d737472756374757265642d696e7075742f747265652f6d61696e2f7631a26964d9206138643966366430633836343366366536313539313239346339633166626634af726573706f6e73655f736368656d61c0', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', '', '1f2066c0-1949-67fe-bfff-201ac159d0ca', 'ca915249-de9f-3d26-c68a-0df85251153c', 0, 'branch:to:interpret', 'null', '\x', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', '', '1f2066c0-194f-6784-8000-b8d4e851fbf8', 'a856caf7-399f-178b-3df6-774af6ea55ac', 0, 'words', 'msgpack', '\xd95e72657669657720746869730a6060600a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a6060600a0a61646428322c203329203d3d2035', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', '', '1f2066c0-194f-6784-8000-b8d4e851fbf8', 'a856caf7-399f-178b-3df6-774af6ea55ac', 1, 'language', 'msgpack', '\xa2656e', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', '', '1f2066c0-194f-6784-8000-b8d4e851fbf8', 'a856caf7-399f-178b-3df6-774af6ea55ac', 2, 'draft', 'null', '\x', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', '', '1f2066c0-194f-6784-8000-b8d4e851fbf8', 'a856caf7-399f-178b-3df6-774af6ea55ac', 3, 'skill', 'msgpack', '\xb2696d706c656d656e745f66756e6374696f6e', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', '', '1f2066c0-194f-6784-8000-b8d4e851fbf8', 'a856caf7-399f-178b-3df6-774af6ea55ac', 4, 'asked', 'msgpack', '\x90', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', '', '1f2066c0-194f-6784-8000-b8d4e851fbf8', 'a856caf7-399f-178b-3df6-774af6ea55ac', 5, 'branch:to:delegate', 'null', '\x', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', '', '1f2066c0-1974-62da-8001-36e43667ab80', '4bdca63a-23b9-540b-1a9b-3b28fc0f92a8', 0, 'draft', 'msgpack', '\x8da4636f6465d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a86578616d706c657391ae61646428322c203329203d3d2035a57465737473a0a6726563697065a0a6706173746564d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a677616e746564ab7265766965772074686973a862795f6d6f64656cc2a8646973707574656490a764726f7070656490a5656469747390a772656e616d657380a77665726469637486a6706173736564c3a474657874d920546869732070617373207265737473206f6e20796f7572206578616d706c652ea866696e64696e677390a661647669636590a8756e746573746564c2aa756e7265616461626c6590a66a7564676564d94037336264633834373839333332633231303230626236666361303736346138356637643665646564333165366537666436353234306133616532303762313061', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', '', '1f2066c0-1974-62da-8001-36e43667ab80', '4bdca63a-23b9-540b-1a9b-3b28fc0f92a8', 1, 'summary', 'msgpack', '\x87a77265776f726b7300a77265766965777301a5627261696ea472756c65a563616c6c7300a6746f6b656e7300a4636f7374cb0000000000000000a863757272656e6379a3555344', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', '', '1f2066c0-1974-62da-8001-36e43667ab80', '4bdca63a-23b9-540b-1a9b-3b28fc0f92a8', 2, 'orders', 'msgpack', '\x01', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', '', '1f2066c0-1974-62da-8001-36e43667ab80', '4bdca63a-23b9-540b-1a9b-3b28fc0f92a8', 3, 'remark', 'msgpack', '\xa0', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', '', '1f2066c0-1974-62da-8001-36e43667ab80', '4bdca63a-23b9-540b-1a9b-3b28fc0f92a8', 4, 'branch:to:approve', 'null', '\x', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', '', '1f2066c0-1c99-675f-8002-bbc07cb2e693', 'a872182f-0a91-2862-be5b-133c7306cf34', -3, '__interrupt__', 'msgpack', '\x91c802c60293af6c616e6767726170682e7479706573a9496e7465727275707483a576616c756584a96d6573736167654964d92432373837366132322d623732322d353433392d393539642d356639333036353061646437a4726f6c65aa524f4c455f4147454e54a570617274739281a474657874d9ae596f75722070617374656420636f646520706173736564207265766965772061732069742069732e0a0a606060707974686f6e0a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a6060600a0a5265776f726b73203020c2b72052657669657773203120c2b720427261696e2072756c6520c2b72043616c6c73203020c2b720436f737420243082a46461746183a474797065a66f626a656374aa70726f7065727469657382a8617070726f76656481a474797065a7626f6f6c65616ea7636f6d6d656e7481a474797065a6737472696e67a8726571756972656491a8617070726f766564a86d6574616461746181d94c68747470733a2f2f6769746875622e636f6d2f61326170726f6a6563742f6578706572696d656e74616c2d6578742d737472756374757265642d696e7075742f747265652f6d61696e2f763184ab616e737765725f66726f6da6706572736f6ea861736b65645f6279a76d616e61676572a474797065ac696e7075745f736368656d61a26964d92432373837366132322d623732322d353433392d393539642d356639333036353061646437aa657874656e73696f6e7391d94c68747470733a2f2f6769746875622e636f6d2f61326170726f6a6563742f6578706572696d656e74616c2d6578742d737472756374757265642d696e7075742f747265652f6d61696e2f7631a26964d9203138343661393766386162663931633339363430306632653737633832636434af726573706f6e73655f736368656d61c0', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('ea0ab9a2-22d1-5d2c-81bb-3b3f29d8f77f', '', '1f2066c0-1d4d-631a-bfff-5bc6ab68ef53', 'ee8d69c0-696d-b94a-ab08-78b33a66396b', 0, 'branch:to:interpret', 'null', '\x', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('ea0ab9a2-22d1-5d2c-81bb-3b3f29d8f77f', '', '1f2066c0-1d50-6273-8000-52c506bfa18d', '0b0ce981-f3e1-3117-8282-78d2a7e9a405', 0, 'words', 'msgpack', '\xd95e72657669657720746869730a6060600a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a6060600a0a61646428322c203329203d3d2035', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('ea0ab9a2-22d1-5d2c-81bb-3b3f29d8f77f', '', '1f2066c0-1d50-6273-8000-52c506bfa18d', '0b0ce981-f3e1-3117-8282-78d2a7e9a405', 1, 'language', 'msgpack', '\xa2656e', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('ea0ab9a2-22d1-5d2c-81bb-3b3f29d8f77f', '', '1f2066c0-1d50-6273-8000-52c506bfa18d', '0b0ce981-f3e1-3117-8282-78d2a7e9a405', 2, 'draft', 'null', '\x', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('ea0ab9a2-22d1-5d2c-81bb-3b3f29d8f77f', '', '1f2066c0-1d50-6273-8000-52c506bfa18d', '0b0ce981-f3e1-3117-8282-78d2a7e9a405', 3, 'skill', 'msgpack', '\xb2696d706c656d656e745f66756e6374696f6e', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('ea0ab9a2-22d1-5d2c-81bb-3b3f29d8f77f', '', '1f2066c0-1d50-6273-8000-52c506bfa18d', '0b0ce981-f3e1-3117-8282-78d2a7e9a405', 4, 'asked', 'msgpack', '\x90', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('ea0ab9a2-22d1-5d2c-81bb-3b3f29d8f77f', '', '1f2066c0-1d50-6273-8000-52c506bfa18d', '0b0ce981-f3e1-3117-8282-78d2a7e9a405', 5, 'branch:to:delegate', 'null', '\x', '');


INSERT INTO upgrade_fixture_manager.checkpoints VALUES ('bd10f04c-2a4b-58a6-a320-1e7fb1ff0101', '', '1f2066c0-17f6-6477-bfff-f13e2c84939f', NULL, NULL, '{"v": 4, "id": "1f2066c0-17f6-6477-bfff-f13e2c84939f", "ts": "2027-01-02T05:18:55.326712+00:00", "versions_seen": {"__input__": {}}, "channel_values": {}, "channel_versions": {"__start__": "00000000000000000000000000000001.0.678291161013266"}, "updated_channels": ["__start__"]}', '{"step": -1, "source": "input", "parents": {}}');
INSERT INTO upgrade_fixture_manager.checkpoints VALUES ('bd10f04c-2a4b-58a6-a320-1e7fb1ff0101', '', '1f2066c0-17f8-6e4a-8000-b456452a449c', '1f2066c0-17f6-6477-bfff-f13e2c84939f', NULL, '{"v": 4, "id": "1f2066c0-17f8-6e4a-8000-b456452a449c", "ts": "2027-01-02T05:18:55.327790+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.678291161013266"}}, "channel_values": {"branch:to:interpret": null}, "channel_versions": {"__start__": "00000000000000000000000000000002.0.1764848519492841", "branch:to:interpret": "00000000000000000000000000000002.0.1764848519492841"}, "updated_channels": ["branch:to:interpret"]}', '{"step": 0, "source": "loop", "parents": {}}');
INSERT INTO upgrade_fixture_manager.checkpoints VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', '', '1f2066c0-1949-67fe-bfff-201ac159d0ca', NULL, NULL, '{"v": 4, "id": "1f2066c0-1949-67fe-bfff-201ac159d0ca", "ts": "2027-01-02T05:18:55.465664+00:00", "versions_seen": {"__input__": {}}, "channel_values": {}, "channel_versions": {"__start__": "00000000000000000000000000000001.0.08501218459800464"}, "updated_channels": ["__start__"]}', '{"step": -1, "source": "input", "parents": {}}');
INSERT INTO upgrade_fixture_manager.checkpoints VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', '', '1f2066c0-194f-6784-8000-b8d4e851fbf8', '1f2066c0-1949-67fe-bfff-201ac159d0ca', NULL, '{"v": 4, "id": "1f2066c0-194f-6784-8000-b8d4e851fbf8", "ts": "2027-01-02T05:18:55.468110+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.08501218459800464"}}, "channel_values": {"branch:to:interpret": null}, "channel_versions": {"__start__": "00000000000000000000000000000002.0.6737889238588073", "branch:to:interpret": "00000000000000000000000000000002.0.6737889238588073"}, "updated_channels": ["branch:to:interpret"]}', '{"step": 0, "source": "loop", "parents": {}}');
INSERT INTO upgrade_fixture_manager.checkpoints VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', '', '1f2066c0-1974-62da-8001-36e43667ab80', '1f2066c0-194f-6784-8000-b8d4e851fbf8', NULL, '{"v": 4, "id": "1f2066c0-1974-62da-8001-36e43667ab80", "ts": "2027-01-02T05:18:55.483142+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.08501218459800464"}, "interpret": {"branch:to:interpret": "00000000000000000000000000000002.0.6737889238588073"}}, "channel_values": {"draft": null, "skill": "implement_function", "words": "review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5", "language": "en", "branch:to:delegate": null}, "channel_versions": {"asked": "00000000000000000000000000000003.0.5888082234243266", "draft": "00000000000000000000000000000003.0.5888082234243266", "skill": "00000000000000000000000000000003.0.5888082234243266", "words": "00000000000000000000000000000003.0.5888082234243266", "language": "00000000000000000000000000000003.0.5888082234243266", "__start__": "00000000000000000000000000000002.0.6737889238588073", "branch:to:delegate": "00000000000000000000000000000003.0.5888082234243266", "branch:to:interpret": "00000000000000000000000000000003.0.5888082234243266"}, "updated_channels": ["asked", "branch:to:delegate", "draft", "language", "skill", "words"]}', '{"step": 1, "source": "loop", "parents": {}}');
INSERT INTO upgrade_fixture_manager.checkpoints VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', '', '1f2066c0-1c99-675f-8002-bbc07cb2e693', '1f2066c0-1974-62da-8001-36e43667ab80', NULL, '{"v": 4, "id": "1f2066c0-1c99-675f-8002-bbc07cb2e693", "ts": "2027-01-02T05:18:55.812979+00:00", "versions_seen": {"delegate": {"branch:to:delegate": "00000000000000000000000000000003.0.5888082234243266"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.08501218459800464"}, "interpret": {"branch:to:interpret": "00000000000000000000000000000002.0.6737889238588073"}}, "channel_values": {"skill": "implement_function", "words": "review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5", "orders": 1, "remark": "", "language": "en", "branch:to:approve": null}, "channel_versions": {"asked": "00000000000000000000000000000003.0.5888082234243266", "draft": "00000000000000000000000000000004.0.3929459117400321", "skill": "00000000000000000000000000000003.0.5888082234243266", "words": "00000000000000000000000000000003.0.5888082234243266", "orders": "00000000000000000000000000000004.0.3929459117400321", "remark": "00000000000000000000000000000004.0.3929459117400321", "summary": "00000000000000000000000000000004.0.3929459117400321", "language": "00000000000000000000000000000003.0.5888082234243266", "__start__": "00000000000000000000000000000002.0.6737889238588073", "branch:to:approve": "00000000000000000000000000000004.0.3929459117400321", "branch:to:delegate": "00000000000000000000000000000004.0.3929459117400321", "branch:to:interpret": "00000000000000000000000000000003.0.5888082234243266"}, "updated_channels": ["branch:to:approve", "draft", "orders", "remark", "summary"]}', '{"step": 2, "source": "loop", "parents": {}}');
INSERT INTO upgrade_fixture_manager.checkpoints VALUES ('ea0ab9a2-22d1-5d2c-81bb-3b3f29d8f77f', '', '1f2066c0-1d4d-631a-bfff-5bc6ab68ef53', NULL, NULL, '{"v": 4, "id": "1f2066c0-1d4d-631a-bfff-5bc6ab68ef53", "ts": "2027-01-02T05:18:55.886610+00:00", "versions_seen": {"__input__": {}}, "channel_values": {}, "channel_versions": {"__start__": "00000000000000000000000000000001.0.7664666216405228"}, "updated_channels": ["__start__"]}', '{"step": -1, "source": "input", "parents": {}}');
INSERT INTO upgrade_fixture_manager.checkpoints VALUES ('ea0ab9a2-22d1-5d2c-81bb-3b3f29d8f77f', '', '1f2066c0-1d50-6273-8000-52c506bfa18d', '1f2066c0-1d4d-631a-bfff-5bc6ab68ef53', NULL, '{"v": 4, "id": "1f2066c0-1d50-6273-8000-52c506bfa18d", "ts": "2027-01-02T05:18:55.887820+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.7664666216405228"}}, "channel_values": {"branch:to:interpret": null}, "channel_versions": {"__start__": "00000000000000000000000000000002.0.5204043257457844", "branch:to:interpret": "00000000000000000000000000000002.0.5204043257457844"}, "updated_channels": ["branch:to:interpret"]}', '{"step": 0, "source": "loop", "parents": {}}');
INSERT INTO upgrade_fixture_manager.checkpoints VALUES ('ea0ab9a2-22d1-5d2c-81bb-3b3f29d8f77f', '', '1f2066c0-1d6d-6a40-8001-9072eb87ac76', '1f2066c0-1d50-6273-8000-52c506bfa18d', NULL, '{"v": 4, "id": "1f2066c0-1d6d-6a40-8001-9072eb87ac76", "ts": "2027-01-02T05:18:55.899890+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.7664666216405228"}, "interpret": {"branch:to:interpret": "00000000000000000000000000000002.0.5204043257457844"}}, "channel_values": {"draft": null, "skill": "implement_function", "words": "review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5", "language": "en", "branch:to:delegate": null}, "channel_versions": {"asked": "00000000000000000000000000000003.0.5873791373685927", "draft": "00000000000000000000000000000003.0.5873791373685927", "skill": "00000000000000000000000000000003.0.5873791373685927", "words": "00000000000000000000000000000003.0.5873791373685927", "language": "00000000000000000000000000000003.0.5873791373685927", "__start__": "00000000000000000000000000000002.0.5204043257457844", "branch:to:delegate": "00000000000000000000000000000003.0.5873791373685927", "branch:to:interpret": "00000000000000000000000000000003.0.5873791373685927"}, "updated_channels": ["asked", "branch:to:delegate", "draft", "language", "skill", "words"]}', '{"step": 1, "source": "loop", "parents": {}}');


INSERT INTO upgrade_fixture_manager.children VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', 'f0092e74-dfed-59ad-9daa-533b0cbb69a2', 'worker', 'a6d7f3cc-f087-5142-b144-2e1db16bb4b6', 1);
INSERT INTO upgrade_fixture_manager.children VALUES ('ea0ab9a2-22d1-5d2c-81bb-3b3f29d8f77f', 'e823d0b6-87a9-51e9-9b1f-d084d6313cf2', 'worker', 'd498c083-3a55-5bbe-af8e-bf8cee366d00', 0);


INSERT INTO upgrade_fixture_manager.messages VALUES ('bd10f04c-2a4b-58a6-a320-1e7fb1ff0101', 1, 'bot', 'd623c4eab7530d0f', NULL, '\x0a1064363233633465616237353330643066122461343333336132392d353435632d346131392d393361612d6466653134343337616332611a2462643130663034632d326134622d353861362d613332302d31653766623166663031303120012a050a03616263329c040a99040a1475726e3a74687265616465736b3a6132613a76311280042afd030ae5030a066c696d69747312da0332d7030a4c2a4a0a110a046c6566741209110000000000c072400a110a0573636f706512081a06706572736f6e0a100a056d6574657212071a0563616c6c730a100a036361701209110000000000c072400a4d2a4b0a110a046c6566741209110000000080843e410a110a0573636f706512081a06706572736f6e0a110a056d6574657212081a06746f6b656e730a100a036361701209110000000080843e410a4b2a490a110a046c65667412091100000000000000400a110a0573636f706512081a06706572736f6e0a0f0a056d6574657212061a04636f73740a100a0363617012091100000000000000400a4d2a4b0a110a046c6566741209110000000000409f400a120a0573636f706512091a076368616e6e656c0a100a056d6574657212071a0563616c6c730a100a036361701209110000000000409f400a4e2a4c0a110a046c65667412091100000000d01263410a120a0573636f706512091a076368616e6e656c0a110a056d6574657212081a06746f6b656e730a100a0363617012091100000000d01263410a4c2a4a0a110a046c65667412091100000000000014400a120a0573636f706512091a076368616e6e656c0a0f0a056d6574657212061a04636f73740a100a0363617012091100000000000014400a130a046b696e64120b1a09616c6c6f77616e6365');
INSERT INTO upgrade_fixture_manager.messages VALUES ('bd10f04c-2a4b-58a6-a320-1e7fb1ff0101', 2, '', 'e8a1d60c-b0d5-5148-892d-8166e2229274', NULL, '\x0a2465386131643630632d623064352d353134382d383932642d383136366532323239323734122461343333336132392d353435632d346131392d393361612d6466653134343337616332611a2462643130663034632d326134622d353861362d613332302d31653766623166663031303120022a780a76576861742073686f756c64207468652066756e6374696f6e20646f3f20446573637269626520697420696e20612073656e74656e63652c206f7220706173746520507974686f6e20636f6465207769746820616e206578616d706c652073756368206173206061646428312c203229203d3d2033602e2ab00222602a5e0a180a087265717569726564120c320a0a081a06616e737765720a300a0a70726f7065727469657312222a200a1e0a06616e7377657212142a120a100a047479706512081a06737472696e670a100a047479706512081a066f626a6563742acb010ac8010a4c68747470733a2f2f6769746875622e636f6d2f61326170726f6a6563742f6578706572696d656e74616c2d6578742d737472756374757265642d696e7075742f747265652f6d61696e2f763112782a760a170a0b616e737765725f66726f6d12081a06706572736f6e0a160a0474797065120e1a0c696e7075745f736368656d610a2c0a02696412261a2465386131643630632d623064352d353134382d383932642d3831363665323232393237340a150a0861736b65645f627912091a076d616e616765723a4c68747470733a2f2f6769746875622e636f6d2f61326170726f6a6563742f6578706572696d656e74616c2d6578742d737472756374757265642d696e7075742f747265652f6d61696e2f7631');
INSERT INTO upgrade_fixture_manager.messages VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', 1, 'bot', 'afd4a7840c08e7d1', NULL, '\x0a1061666434613738343063303865376431122461383734353830382d363338652d343930622d383262312d6663646163386332323039331a2432663536613833652d643736322d353932612d386164642d38643733663163656163343220012a600a5e72657669657720746869730a6060600a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a6060600a0a61646428322c203329203d3d2035329c040a99040a1475726e3a74687265616465736b3a6132613a76311280042afd030ae5030a066c696d69747312da0332d7030a4c2a4a0a110a046c6566741209110000000000c072400a110a0573636f706512081a06706572736f6e0a100a056d6574657212071a0563616c6c730a100a036361701209110000000000c072400a4d2a4b0a110a046c6566741209110000000080843e410a110a0573636f706512081a06706572736f6e0a110a056d6574657212081a06746f6b656e730a100a036361701209110000000080843e410a4b2a490a110a046c65667412091100000000000000400a110a0573636f706512081a06706572736f6e0a0f0a056d6574657212061a04636f73740a100a0363617012091100000000000000400a4d2a4b0a110a046c6566741209110000000000409f400a120a0573636f706512091a076368616e6e656c0a100a056d6574657212071a0563616c6c730a100a036361701209110000000000409f400a4e2a4c0a110a046c65667412091100000000d01263410a120a0573636f706512091a076368616e6e656c0a110a056d6574657212081a06746f6b656e730a100a0363617012091100000000d01263410a4c2a4a0a110a046c65667412091100000000000014400a120a0573636f706512091a076368616e6e656c0a0f0a056d6574657212061a04636f73740a100a0363617012091100000000000014400a130a046b696e64120b1a09616c6c6f77616e6365');
INSERT INTO upgrade_fixture_manager.messages VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', 2, '', 'bc867398-02f2-5ee4-842f-acbc3ede3acd', NULL, '\x0a2462633836373339382d303266322d356565342d383432662d616362633365646533616364122461383734353830382d363338652d343930622d383262312d6663646163386332323039331a2432663536613833652d643736322d353932612d386164642d38643733663163656163343220022a8f0122572a550a0f0a02627912091a076d616e616765720a130a046b696e64120b1a0964656c6567617465640a1d0a05736b696c6c12141a12696d706c656d656e745f66756e6374696f6e0a0e0a02746f12081a06776f726b65722a340a320a1475726e3a74687265616465736b3a6132613a7631121a2a180a160a046b696e64120e1a0c666f725f70726f6772616d7332710a6f0a1475726e3a74687265616465736b3a6132613a763112572a550a0f0a02627912091a076d616e616765720a130a046b696e64120b1a0964656c6567617465640a1d0a05736b696c6c12141a12696d706c656d656e745f66756e6374696f6e0a0e0a02746f12081a06776f726b6572');
INSERT INTO upgrade_fixture_manager.messages VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', 3, '', 'f4743ff0-f6c6-5a49-a3ef-bb665478dc08', NULL, '\x0a2466343734336666302d663663362d356134392d613365662d626236363534373864633038122461383734353830382d363338652d343930622d383262312d6663646163386332323039331a2432663536613833652d643736322d353932612d386164642d38643733663163656163343220022a890122512a4f0a0e0a02627912081a06776f726b65720a130a046b696e64120b1a0964656c6567617465640a160a05736b696c6c120d1a0b7265766965775f636f64650a100a02746f120a1a0872657669657765722a340a320a1475726e3a74687265616465736b3a6132613a7631121a2a180a160a046b696e64120e1a0c666f725f70726f6772616d73326b0a690a1475726e3a74687265616465736b3a6132613a763112512a4f0a0e0a02627912081a06776f726b65720a130a046b696e64120b1a0964656c6567617465640a160a05736b696c6c120d1a0b7265766965775f636f64650a100a02746f120a1a087265766965776572');
INSERT INTO upgrade_fixture_manager.messages VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', 4, '', '2d3678f1-2370-5001-83ce-25b2e3677a23', NULL, '\x0a2432643336373866312d323337302d353030312d383363652d323562326533363737613233122461383734353830382d363338652d343930622d383262312d6663646163386332323039331a2432663536613833652d643736322d353932612d386164642d38643733663163656163343220022a220a20546869732070617373207265737473206f6e20796f7572206578616d706c652e32ac010aa9010a1475726e3a74687265616465736b3a6132613a76311290012a8d010a100a026279120a1a0872657669657765720a120a05726f756e64120911000000000000f03f0a110a046b696e6412091a07766572646963740a0c0a06706173736564120220010a440a04636f6465123c1a3a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062');
INSERT INTO upgrade_fixture_manager.messages VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', 5, '', '27876a22-b722-5439-959d-5f930650add7', NULL, '\x0a2432373837366132322d623732322d353433392d393539642d356639333036353061646437122461383734353830382d363338652d343930622d383262312d6663646163386332323039331a2432663536613833652d643736322d353932612d386164642d38643733663163656163343220022ab1010aae01596f75722070617374656420636f646520706173736564207265766965772061732069742069732e0a0a606060707974686f6e0a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a6060600a0a5265776f726b73203020c2b72052657669657773203120c2b720427261696e2072756c6520c2b72043616c6c73203020c2b720436f73742024302ad8022287012a84010a1a0a087265717569726564120e320c0a0a1a08617070726f7665640a540a0a70726f7065727469657312462a440a210a08617070726f76656412152a130a110a047479706512091a07626f6f6c65616e0a1f0a07636f6d6d656e7412142a120a100a047479706512081a06737472696e670a100a047479706512081a066f626a6563742acb010ac8010a4c68747470733a2f2f6769746875622e636f6d2f61326170726f6a6563742f6578706572696d656e74616c2d6578742d737472756374757265642d696e7075742f747265652f6d61696e2f763112782a760a170a0b616e737765725f66726f6d12081a06706572736f6e0a160a0474797065120e1a0c696e7075745f736368656d610a2c0a02696412261a2432373837366132322d623732322d353433392d393539642d3566393330363530616464370a150a0861736b65645f627912091a076d616e616765723a4c68747470733a2f2f6769746875622e636f6d2f61326170726f6a6563742f6578706572696d656e74616c2d6578742d737472756374757265642d696e7075742f747265652f6d61696e2f7631');
INSERT INTO upgrade_fixture_manager.messages VALUES ('ea0ab9a2-22d1-5d2c-81bb-3b3f29d8f77f', 1, 'bot', '6b9a380604274f68', NULL, '\x0a1036623961333830363034323734663638122465646635373062372d343162312d343565652d616639622d3632303634336439386630611a2465613061623961322d323264312d356432632d383162622d33623366323964386637376620012a600a5e72657669657720746869730a6060600a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a6060600a0a61646428322c203329203d3d2035329c040a99040a1475726e3a74687265616465736b3a6132613a76311280042afd030ae5030a066c696d69747312da0332d7030a4c2a4a0a110a046c6566741209110000000000c072400a110a0573636f706512081a06706572736f6e0a100a056d6574657212071a0563616c6c730a100a036361701209110000000000c072400a4d2a4b0a110a046c6566741209110000000080843e410a110a0573636f706512081a06706572736f6e0a110a056d6574657212081a06746f6b656e730a100a036361701209110000000080843e410a4b2a490a110a046c65667412091100000000000000400a110a0573636f706512081a06706572736f6e0a0f0a056d6574657212061a04636f73740a100a0363617012091100000000000000400a4d2a4b0a110a046c6566741209110000000000409f400a120a0573636f706512091a076368616e6e656c0a100a056d6574657212071a0563616c6c730a100a036361701209110000000000409f400a4e2a4c0a110a046c65667412091100000000d01263410a120a0573636f706512091a076368616e6e656c0a110a056d6574657212081a06746f6b656e730a100a0363617012091100000000d01263410a4c2a4a0a110a046c65667412091100000000000014400a120a0573636f706512091a076368616e6e656c0a0f0a056d6574657212061a04636f73740a100a0363617012091100000000000014400a130a046b696e64120b1a09616c6c6f77616e6365');
INSERT INTO upgrade_fixture_manager.messages VALUES ('ea0ab9a2-22d1-5d2c-81bb-3b3f29d8f77f', 2, '', '40d3788c-8ec0-5ea7-ab27-ee9e1a17e2fa', NULL, '\x0a2434306433373838632d386563302d356561372d616232372d656539653161313765326661122465646635373062372d343162312d343565652d616639622d3632303634336439386630611a2465613061623961322d323264312d356432632d383162622d33623366323964386637376620022a8f0122572a550a0f0a02627912091a076d616e616765720a130a046b696e64120b1a0964656c6567617465640a1d0a05736b696c6c12141a12696d706c656d656e745f66756e6374696f6e0a0e0a02746f12081a06776f726b65722a340a320a1475726e3a74687265616465736b3a6132613a7631121a2a180a160a046b696e64120e1a0c666f725f70726f6772616d7332710a6f0a1475726e3a74687265616465736b3a6132613a763112572a550a0f0a02627912091a076d616e616765720a130a046b696e64120b1a0964656c6567617465640a1d0a05736b696c6c12141a12696d706c656d656e745f66756e6374696f6e0a0e0a02746f12081a06776f726b6572');
INSERT INTO upgrade_fixture_manager.messages VALUES ('ea0ab9a2-22d1-5d2c-81bb-3b3f29d8f77f', 3, '', 'a9c503c5-a1b5-584a-aa54-12bbfa220c7b', NULL, '\x0a2461396335303363352d613162352d353834612d616135342d313262626661323230633762122465646635373062372d343162312d343565652d616639622d3632303634336439386630611a2465613061623961322d323264312d356432632d383162622d33623366323964386637376620022a890122512a4f0a0e0a02627912081a06776f726b65720a130a046b696e64120b1a0964656c6567617465640a160a05736b696c6c120d1a0b7265766965775f636f64650a100a02746f120a1a0872657669657765722a340a320a1475726e3a74687265616465736b3a6132613a7631121a2a180a160a046b696e64120e1a0c666f725f70726f6772616d73326b0a690a1475726e3a74687265616465736b3a6132613a763112512a4f0a0e0a02627912081a06776f726b65720a130a046b696e64120b1a0964656c6567617465640a160a05736b696c6c120d1a0b7265766965775f636f64650a100a02746f120a1a087265766965776572');


INSERT INTO upgrade_fixture_manager.procrastinate_events VALUES (5, 3, 'deferred', '2027-01-02 05:18:55.87709+00');
INSERT INTO upgrade_fixture_manager.procrastinate_events VALUES (6, 3, 'started', '2027-01-02 05:18:55.879455+00');


INSERT INTO upgrade_fixture_manager.procrastinate_jobs VALUES (3, 'upgrade_fixture_manager.task', 'task', 0, 'task:ea0ab9a2-22d1-5d2c-81bb-3b3f29d8f77f', 'task:ea0ab9a2-22d1-5d2c-81bb-3b3f29d8f77f', '{"key": "ea0ab9a2-22d1-5d2c-81bb-3b3f29d8f77f"}', 'doing', NULL, 0, false, 1);


INSERT INTO upgrade_fixture_manager.procrastinate_workers OVERRIDING SYSTEM VALUE VALUES (1, '2027-01-02 05:18:55.260442+00');


INSERT INTO upgrade_fixture_manager.tasks VALUES ('bd10f04c-2a4b-58a6-a320-1e7fb1ff0101', 'bot', 'a4333a29-545c-4a19-93aa-dfe14437ac2a', 'input-required', 2, 2, NULL, 1798867135270654, 1798867135356147, 0);
INSERT INTO upgrade_fixture_manager.tasks VALUES ('2f56a83e-d762-592a-8add-8d73f1ceac42', 'bot', 'a8745808-638e-490b-82b1-fcdac8c22093', 'input-required', 5, 5, NULL, 1798867135444653, 1798867135818791, 0);
INSERT INTO upgrade_fixture_manager.tasks VALUES ('ea0ab9a2-22d1-5d2c-81bb-3b3f29d8f77f', 'bot', 'edf570b7-41b1-45ee-af9b-620643d98f0a', 'working', 3, 3, NULL, 1798867135874431, 1798867135981896, 0);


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


