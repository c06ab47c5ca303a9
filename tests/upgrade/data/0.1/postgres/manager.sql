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


INSERT INTO upgrade_fixture_manager.checkpoint_blobs VALUES ('4a6f05fa-8290-5a8b-8b0d-841077c19c67', '', '__start__', '00000000000000000000000000000001.0.889298695827573', 'msgpack', '\x80');
INSERT INTO upgrade_fixture_manager.checkpoint_blobs VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', '', '__start__', '00000000000000000000000000000001.0.8514642846654233', 'msgpack', '\x80');
INSERT INTO upgrade_fixture_manager.checkpoint_blobs VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', '', 'asked', '00000000000000000000000000000003.0.7539729152889748', 'msgpack', '\x90');
INSERT INTO upgrade_fixture_manager.checkpoint_blobs VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', '', 'draft', '00000000000000000000000000000004.0.7458023235058674', 'msgpack', '\x8da4636f6465d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a86578616d706c657391ae61646428322c203329203d3d2035a57465737473a0a6726563697065a0a6706173746564d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a677616e746564ab7265766965772074686973a862795f6d6f64656cc2a8646973707574656490a764726f7070656490a5656469747390a772656e616d657380a77665726469637486a6706173736564c3a474657874d920546869732070617373207265737473206f6e20796f7572206578616d706c652ea866696e64696e677390a661647669636590a8756e746573746564c2aa756e7265616461626c6590a66a7564676564d94037336264633834373839333332633231303230626236666361303736346138356637643665646564333165366537666436353234306133616532303762313061');
INSERT INTO upgrade_fixture_manager.checkpoint_blobs VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', '', 'summary', '00000000000000000000000000000004.0.7458023235058674', 'msgpack', '\x87a77265776f726b7300a77265766965777301a5627261696ea472756c65a563616c6c7300a6746f6b656e7300a4636f7374cb0000000000000000a863757272656e6379a3555344');
INSERT INTO upgrade_fixture_manager.checkpoint_blobs VALUES ('ddf91f7a-214b-570f-b288-a4a5d98e8d9f', '', '__start__', '00000000000000000000000000000001.0.24443069898609426', 'msgpack', '\x80');
INSERT INTO upgrade_fixture_manager.checkpoint_blobs VALUES ('ddf91f7a-214b-570f-b288-a4a5d98e8d9f', '', 'asked', '00000000000000000000000000000003.0.5065058136706301', 'msgpack', '\x90');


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


INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('4a6f05fa-8290-5a8b-8b0d-841077c19c67', '', '1f206715-9e1f-6382-bfff-9a88dc041f5f', 'ac1599e3-d532-c493-0191-3e2741774c98', 0, 'branch:to:interpret', 'null', '\x', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('4a6f05fa-8290-5a8b-8b0d-841077c19c67', '', '1f206715-9e22-64f7-8000-771d40eed99f', '6256f11d-dc5c-eeca-7b55-6e34a11f0758', -3, '__interrupt__', 'msgpack', '\x91c802740293af6c616e6767726170682e7479706573a9496e7465727275707483a576616c756584a96d6573736167654964d92461303334343034342d306538302d353335332d396561662d656233656337386337393938a4726f6c65aa524f4c455f4147454e54a570617274739281a474657874d976576861742073686f756c64207468652066756e6374696f6e20646f3f20446573637269626520697420696e20612073656e74656e63652c206f7220706173746520507974686f6e20636f6465207769746820616e206578616d706c652073756368206173206061646428312c203229203d3d2033602e82a46461746183a474797065a66f626a656374aa70726f7065727469657381a6616e7377657281a474797065a6737472696e67a8726571756972656491a6616e73776572a86d6574616461746181d94c68747470733a2f2f6769746875622e636f6d2f61326170726f6a6563742f6578706572696d656e74616c2d6578742d737472756374757265642d696e7075742f747265652f6d61696e2f763184ab616e737765725f66726f6da6706572736f6ea861736b65645f6279a76d616e61676572a474797065ac696e7075745f736368656d61a26964d92461303334343034342d306538302d353335332d396561662d656233656337386337393938aa657874656e73696f6e7391d94c68747470733a2f2f6769746875622e636f6d2f61326170726f6a6563742f6578706572696d656e74616c2d6578742d737472756374757265642d696e7075742f747265652f6d61696e2f7631a26964d9206661643465666237656138303536323766616135376165626232326563616431af726573706f6e73655f736368656d61c0', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', '', '1f206715-9ef9-608e-bfff-fe0d6694d182', '2aa1a1be-c10f-da56-2a0c-6db5cfa86440', 0, 'branch:to:interpret', 'null', '\x', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', '', '1f206715-9efa-694c-8000-324ebc024057', '9ec33735-22c4-abad-ade7-3692705fb170', 0, 'words', 'msgpack', '\xd95e72657669657720746869730a6060600a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a6060600a0a61646428322c203329203d3d2035', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', '', '1f206715-9efa-694c-8000-324ebc024057', '9ec33735-22c4-abad-ade7-3692705fb170', 1, 'language', 'msgpack', '\xa2656e', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', '', '1f206715-9efa-694c-8000-324ebc024057', '9ec33735-22c4-abad-ade7-3692705fb170', 2, 'draft', 'null', '\x', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', '', '1f206715-9efa-694c-8000-324ebc024057', '9ec33735-22c4-abad-ade7-3692705fb170', 3, 'skill', 'msgpack', '\xb2696d706c656d656e745f66756e6374696f6e', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', '', '1f206715-9efa-694c-8000-324ebc024057', '9ec33735-22c4-abad-ade7-3692705fb170', 4, 'asked', 'msgpack', '\x90', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', '', '1f206715-9efa-694c-8000-324ebc024057', '9ec33735-22c4-abad-ade7-3692705fb170', 5, 'branch:to:delegate', 'null', '\x', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', '', '1f206715-9f09-6348-8001-d59a2959df47', '3ca701c0-5883-ba5c-0d11-fce8febd3309', 0, 'draft', 'msgpack', '\x8da4636f6465d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a86578616d706c657391ae61646428322c203329203d3d2035a57465737473a0a6726563697065a0a6706173746564d93a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b2062a677616e746564ab7265766965772074686973a862795f6d6f64656cc2a8646973707574656490a764726f7070656490a5656469747390a772656e616d657380a77665726469637486a6706173736564c3a474657874d920546869732070617373207265737473206f6e20796f7572206578616d706c652ea866696e64696e677390a661647669636590a8756e746573746564c2aa756e7265616461626c6590a66a7564676564d94037336264633834373839333332633231303230626236666361303736346138356637643665646564333165366537666436353234306133616532303762313061', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', '', '1f206715-9f09-6348-8001-d59a2959df47', '3ca701c0-5883-ba5c-0d11-fce8febd3309', 1, 'summary', 'msgpack', '\x87a77265776f726b7300a77265766965777301a5627261696ea472756c65a563616c6c7300a6746f6b656e7300a4636f7374cb0000000000000000a863757272656e6379a3555344', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', '', '1f206715-9f09-6348-8001-d59a2959df47', '3ca701c0-5883-ba5c-0d11-fce8febd3309', 2, 'orders', 'msgpack', '\x01', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', '', '1f206715-9f09-6348-8001-d59a2959df47', '3ca701c0-5883-ba5c-0d11-fce8febd3309', 3, 'remark', 'msgpack', '\xa0', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', '', '1f206715-9f09-6348-8001-d59a2959df47', '3ca701c0-5883-ba5c-0d11-fce8febd3309', 4, 'branch:to:approve', 'null', '\x', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', '', '1f206715-a2d2-600d-8002-a22c9fc1a0e6', '4c7143ca-b425-7dee-9a42-7da8eefee0e9', -3, '__interrupt__', 'msgpack', '\x91c802c60293af6c616e6767726170682e7479706573a9496e7465727275707483a576616c756584a96d6573736167654964d92463663465303035322d663661352d356563342d393763302d623030346666356331326561a4726f6c65aa524f4c455f4147454e54a570617274739281a474657874d9ae596f75722070617374656420636f646520706173736564207265766965772061732069742069732e0a0a606060707974686f6e0a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a6060600a0a5265776f726b73203020c2b72052657669657773203120c2b720427261696e2072756c6520c2b72043616c6c73203020c2b720436f737420243082a46461746183a474797065a66f626a656374aa70726f7065727469657382a8617070726f76656481a474797065a7626f6f6c65616ea7636f6d6d656e7481a474797065a6737472696e67a8726571756972656491a8617070726f766564a86d6574616461746181d94c68747470733a2f2f6769746875622e636f6d2f61326170726f6a6563742f6578706572696d656e74616c2d6578742d737472756374757265642d696e7075742f747265652f6d61696e2f763184ab616e737765725f66726f6da6706572736f6ea861736b65645f6279a76d616e61676572a474797065ac696e7075745f736368656d61a26964d92463663465303035322d663661352d356563342d393763302d623030346666356331326561aa657874656e73696f6e7391d94c68747470733a2f2f6769746875622e636f6d2f61326170726f6a6563742f6578706572696d656e74616c2d6578742d737472756374757265642d696e7075742f747265652f6d61696e2f7631a26964d9206263663935366463643662663161656237313437373265386338623864653836af726573706f6e73655f736368656d61c0', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('ddf91f7a-214b-570f-b288-a4a5d98e8d9f', '', '1f206715-a37b-6da5-bfff-1b97b655f6c8', '0bca05b6-d2ec-72a9-9636-66a187ea89d0', 0, 'branch:to:interpret', 'null', '\x', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('ddf91f7a-214b-570f-b288-a4a5d98e8d9f', '', '1f206715-a37d-6972-8000-5a19dbb39f94', '6a9bf4b7-0463-d781-6968-f754074a77e1', 0, 'words', 'msgpack', '\xd95e72657669657720746869730a6060600a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a6060600a0a61646428322c203329203d3d2035', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('ddf91f7a-214b-570f-b288-a4a5d98e8d9f', '', '1f206715-a37d-6972-8000-5a19dbb39f94', '6a9bf4b7-0463-d781-6968-f754074a77e1', 1, 'language', 'msgpack', '\xa2656e', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('ddf91f7a-214b-570f-b288-a4a5d98e8d9f', '', '1f206715-a37d-6972-8000-5a19dbb39f94', '6a9bf4b7-0463-d781-6968-f754074a77e1', 2, 'draft', 'null', '\x', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('ddf91f7a-214b-570f-b288-a4a5d98e8d9f', '', '1f206715-a37d-6972-8000-5a19dbb39f94', '6a9bf4b7-0463-d781-6968-f754074a77e1', 3, 'skill', 'msgpack', '\xb2696d706c656d656e745f66756e6374696f6e', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('ddf91f7a-214b-570f-b288-a4a5d98e8d9f', '', '1f206715-a37d-6972-8000-5a19dbb39f94', '6a9bf4b7-0463-d781-6968-f754074a77e1', 4, 'asked', 'msgpack', '\x90', '');
INSERT INTO upgrade_fixture_manager.checkpoint_writes VALUES ('ddf91f7a-214b-570f-b288-a4a5d98e8d9f', '', '1f206715-a37d-6972-8000-5a19dbb39f94', '6a9bf4b7-0463-d781-6968-f754074a77e1', 5, 'branch:to:delegate', 'null', '\x', '');


INSERT INTO upgrade_fixture_manager.checkpoints VALUES ('4a6f05fa-8290-5a8b-8b0d-841077c19c67', '', '1f206715-9e1f-6382-bfff-9a88dc041f5f', NULL, NULL, '{"v": 4, "id": "1f206715-9e1f-6382-bfff-9a88dc041f5f", "ts": "2027-01-02T05:57:11.095780+00:00", "versions_seen": {"__input__": {}}, "channel_values": {}, "channel_versions": {"__start__": "00000000000000000000000000000001.0.889298695827573"}, "updated_channels": ["__start__"]}', '{"step": -1, "source": "input", "parents": {}}');
INSERT INTO upgrade_fixture_manager.checkpoints VALUES ('4a6f05fa-8290-5a8b-8b0d-841077c19c67', '', '1f206715-9e22-64f7-8000-771d40eed99f', '1f206715-9e1f-6382-bfff-9a88dc041f5f', NULL, '{"v": 4, "id": "1f206715-9e22-64f7-8000-771d40eed99f", "ts": "2027-01-02T05:57:11.097048+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.889298695827573"}}, "channel_values": {"branch:to:interpret": null}, "channel_versions": {"__start__": "00000000000000000000000000000002.0.6044477350939101", "branch:to:interpret": "00000000000000000000000000000002.0.6044477350939101"}, "updated_channels": ["branch:to:interpret"]}', '{"step": 0, "source": "loop", "parents": {}}');
INSERT INTO upgrade_fixture_manager.checkpoints VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', '', '1f206715-9ef9-608e-bfff-fe0d6694d182', NULL, NULL, '{"v": 4, "id": "1f206715-9ef9-608e-bfff-fe0d6694d182", "ts": "2027-01-02T05:57:11.185002+00:00", "versions_seen": {"__input__": {}}, "channel_values": {}, "channel_versions": {"__start__": "00000000000000000000000000000001.0.8514642846654233"}, "updated_channels": ["__start__"]}', '{"step": -1, "source": "input", "parents": {}}');
INSERT INTO upgrade_fixture_manager.checkpoints VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', '', '1f206715-9efa-694c-8000-324ebc024057', '1f206715-9ef9-608e-bfff-fe0d6694d182', NULL, '{"v": 4, "id": "1f206715-9efa-694c-8000-324ebc024057", "ts": "2027-01-02T05:57:11.185633+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.8514642846654233"}}, "channel_values": {"branch:to:interpret": null}, "channel_versions": {"__start__": "00000000000000000000000000000002.0.5962210765059391", "branch:to:interpret": "00000000000000000000000000000002.0.5962210765059391"}, "updated_channels": ["branch:to:interpret"]}', '{"step": 0, "source": "loop", "parents": {}}');
INSERT INTO upgrade_fixture_manager.checkpoints VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', '', '1f206715-9f09-6348-8001-d59a2959df47', '1f206715-9efa-694c-8000-324ebc024057', NULL, '{"v": 4, "id": "1f206715-9f09-6348-8001-d59a2959df47", "ts": "2027-01-02T05:57:11.191619+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.8514642846654233"}, "interpret": {"branch:to:interpret": "00000000000000000000000000000002.0.5962210765059391"}}, "channel_values": {"draft": null, "skill": "implement_function", "words": "review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5", "language": "en", "branch:to:delegate": null}, "channel_versions": {"asked": "00000000000000000000000000000003.0.7539729152889748", "draft": "00000000000000000000000000000003.0.7539729152889748", "skill": "00000000000000000000000000000003.0.7539729152889748", "words": "00000000000000000000000000000003.0.7539729152889748", "language": "00000000000000000000000000000003.0.7539729152889748", "__start__": "00000000000000000000000000000002.0.5962210765059391", "branch:to:delegate": "00000000000000000000000000000003.0.7539729152889748", "branch:to:interpret": "00000000000000000000000000000003.0.7539729152889748"}, "updated_channels": ["asked", "branch:to:delegate", "draft", "language", "skill", "words"]}', '{"step": 1, "source": "loop", "parents": {}}');
INSERT INTO upgrade_fixture_manager.checkpoints VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', '', '1f206715-a2d2-600d-8002-a22c9fc1a0e6', '1f206715-9f09-6348-8001-d59a2959df47', NULL, '{"v": 4, "id": "1f206715-a2d2-600d-8002-a22c9fc1a0e6", "ts": "2027-01-02T05:57:11.588435+00:00", "versions_seen": {"delegate": {"branch:to:delegate": "00000000000000000000000000000003.0.7539729152889748"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.8514642846654233"}, "interpret": {"branch:to:interpret": "00000000000000000000000000000002.0.5962210765059391"}}, "channel_values": {"skill": "implement_function", "words": "review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5", "orders": 1, "remark": "", "language": "en", "branch:to:approve": null}, "channel_versions": {"asked": "00000000000000000000000000000003.0.7539729152889748", "draft": "00000000000000000000000000000004.0.7458023235058674", "skill": "00000000000000000000000000000003.0.7539729152889748", "words": "00000000000000000000000000000003.0.7539729152889748", "orders": "00000000000000000000000000000004.0.7458023235058674", "remark": "00000000000000000000000000000004.0.7458023235058674", "summary": "00000000000000000000000000000004.0.7458023235058674", "language": "00000000000000000000000000000003.0.7539729152889748", "__start__": "00000000000000000000000000000002.0.5962210765059391", "branch:to:approve": "00000000000000000000000000000004.0.7458023235058674", "branch:to:delegate": "00000000000000000000000000000004.0.7458023235058674", "branch:to:interpret": "00000000000000000000000000000003.0.7539729152889748"}, "updated_channels": ["branch:to:approve", "draft", "orders", "remark", "summary"]}', '{"step": 2, "source": "loop", "parents": {}}');
INSERT INTO upgrade_fixture_manager.checkpoints VALUES ('ddf91f7a-214b-570f-b288-a4a5d98e8d9f', '', '1f206715-a37b-6da5-bfff-1b97b655f6c8', NULL, NULL, '{"v": 4, "id": "1f206715-a37b-6da5-bfff-1b97b655f6c8", "ts": "2027-01-02T05:57:11.658010+00:00", "versions_seen": {"__input__": {}}, "channel_values": {}, "channel_versions": {"__start__": "00000000000000000000000000000001.0.24443069898609426"}, "updated_channels": ["__start__"]}', '{"step": -1, "source": "input", "parents": {}}');
INSERT INTO upgrade_fixture_manager.checkpoints VALUES ('ddf91f7a-214b-570f-b288-a4a5d98e8d9f', '', '1f206715-a37d-6972-8000-5a19dbb39f94', '1f206715-a37b-6da5-bfff-1b97b655f6c8', NULL, '{"v": 4, "id": "1f206715-a37d-6972-8000-5a19dbb39f94", "ts": "2027-01-02T05:57:11.658721+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.24443069898609426"}}, "channel_values": {"branch:to:interpret": null}, "channel_versions": {"__start__": "00000000000000000000000000000002.0.26705186652706236", "branch:to:interpret": "00000000000000000000000000000002.0.26705186652706236"}, "updated_channels": ["branch:to:interpret"]}', '{"step": 0, "source": "loop", "parents": {}}');
INSERT INTO upgrade_fixture_manager.checkpoints VALUES ('ddf91f7a-214b-570f-b288-a4a5d98e8d9f', '', '1f206715-a38c-6f89-8001-7e717de33d5c', '1f206715-a37d-6972-8000-5a19dbb39f94', NULL, '{"v": 4, "id": "1f206715-a38c-6f89-8001-7e717de33d5c", "ts": "2027-01-02T05:57:11.665017+00:00", "versions_seen": {"__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.24443069898609426"}, "interpret": {"branch:to:interpret": "00000000000000000000000000000002.0.26705186652706236"}}, "channel_values": {"draft": null, "skill": "implement_function", "words": "review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5", "language": "en", "branch:to:delegate": null}, "channel_versions": {"asked": "00000000000000000000000000000003.0.5065058136706301", "draft": "00000000000000000000000000000003.0.5065058136706301", "skill": "00000000000000000000000000000003.0.5065058136706301", "words": "00000000000000000000000000000003.0.5065058136706301", "language": "00000000000000000000000000000003.0.5065058136706301", "__start__": "00000000000000000000000000000002.0.26705186652706236", "branch:to:delegate": "00000000000000000000000000000003.0.5065058136706301", "branch:to:interpret": "00000000000000000000000000000003.0.5065058136706301"}, "updated_channels": ["asked", "branch:to:delegate", "draft", "language", "skill", "words"]}', '{"step": 1, "source": "loop", "parents": {}}');


INSERT INTO upgrade_fixture_manager.children VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', 'ef4bb64c-0161-5809-a001-88d8c91b65c9', 'worker', 'faa38d1a-5bef-512e-9aaf-847c3709a7d1', 1);
INSERT INTO upgrade_fixture_manager.children VALUES ('ddf91f7a-214b-570f-b288-a4a5d98e8d9f', '37e85093-1ac7-5cae-abf7-dc1c0cbd7b33', 'worker', 'c20ff2a6-e132-50bd-b257-47a807f3cf8c', 0);


INSERT INTO upgrade_fixture_manager.messages VALUES ('4a6f05fa-8290-5a8b-8b0d-841077c19c67', 1, 'bot', '4e3bf6fe2aa3954a', NULL, '\x7b226d6573736167654964223a202234653362663666653261613339353461222c2022726f6c65223a2022524f4c455f55534552222c20227061727473223a205b7b2274657874223a2022616263227d5d2c20227461736b4964223a202234613666303566612d383239302d356138622d386230642d383431303737633139633637222c2022636f6e746578744964223a202234336130323230362d633337342d343630312d616366612d386238333463333162646662222c20226d65746164617461223a207b2275726e3a74687265616465736b3a6132613a7631223a207b226b696e64223a2022616c6c6f77616e6365222c20226c696d697473223a205b7b2273636f7065223a2022706572736f6e222c20226d65746572223a202263616c6c73222c2022636170223a203330302c20226c656674223a203330307d2c207b2273636f7065223a2022706572736f6e222c20226d65746572223a2022746f6b656e73222c2022636170223a20323030303030302c20226c656674223a20323030303030307d2c207b2273636f7065223a2022706572736f6e222c20226d65746572223a2022636f7374222c2022636170223a20322c20226c656674223a20327d2c207b2273636f7065223a20226368616e6e656c222c20226d65746572223a202263616c6c73222c2022636170223a20323030302c20226c656674223a20323030307d2c207b2273636f7065223a20226368616e6e656c222c20226d65746572223a2022746f6b656e73222c2022636170223a2031303030303030302c20226c656674223a2031303030303030307d2c207b2273636f7065223a20226368616e6e656c222c20226d65746572223a2022636f7374222c2022636170223a20352c20226c656674223a20357d5d7d7d7d');
INSERT INTO upgrade_fixture_manager.messages VALUES ('4a6f05fa-8290-5a8b-8b0d-841077c19c67', 2, '', 'a0344044-0e80-5353-9eaf-eb3ec78c7998', NULL, '\x7b226d6573736167654964223a202261303334343034342d306538302d353335332d396561662d656233656337386337393938222c2022726f6c65223a2022524f4c455f4147454e54222c20227061727473223a205b7b2274657874223a2022576861742073686f756c64207468652066756e6374696f6e20646f3f20446573637269626520697420696e20612073656e74656e63652c206f7220706173746520507974686f6e20636f6465207769746820616e206578616d706c652073756368206173206061646428312c203229203d3d2033602e227d2c207b2264617461223a207b2274797065223a20226f626a656374222c202270726f70657274696573223a207b22616e73776572223a207b2274797065223a2022737472696e67227d7d2c20227265717569726564223a205b22616e73776572225d7d2c20226d65746164617461223a207b2268747470733a2f2f6769746875622e636f6d2f61326170726f6a6563742f6578706572696d656e74616c2d6578742d737472756374757265642d696e7075742f747265652f6d61696e2f7631223a207b22616e737765725f66726f6d223a2022706572736f6e222c202261736b65645f6279223a20226d616e61676572222c202274797065223a2022696e7075745f736368656d61222c20226964223a202261303334343034342d306538302d353335332d396561662d656233656337386337393938227d7d7d5d2c20227461736b4964223a202234613666303566612d383239302d356138622d386230642d383431303737633139633637222c2022636f6e746578744964223a202234336130323230362d633337342d343630312d616366612d386238333463333162646662222c2022657874656e73696f6e73223a205b2268747470733a2f2f6769746875622e636f6d2f61326170726f6a6563742f6578706572696d656e74616c2d6578742d737472756374757265642d696e7075742f747265652f6d61696e2f7631225d7d');
INSERT INTO upgrade_fixture_manager.messages VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', 1, 'bot', 'e371182d2af9f3b1', NULL, '\x7b226d6573736167654964223a202265333731313832643261663966336231222c2022726f6c65223a2022524f4c455f55534552222c20227061727473223a205b7b2274657874223a202272657669657720746869735c6e6060605c6e6465662061646428612c2062293a5c6e202020205c225c225c224164642074776f206e756d626572732e5c225c225c225c6e2020202072657475726e2061202b20625c6e6060605c6e5c6e61646428322c203329203d3d2035227d5d2c20227461736b4964223a202232623134633937392d623832622d356431302d393633642d326431326236396634663763222c2022636f6e746578744964223a202261643666336431662d633962372d346437342d393137362d616534643062623431383662222c20226d65746164617461223a207b2275726e3a74687265616465736b3a6132613a7631223a207b226b696e64223a2022616c6c6f77616e6365222c20226c696d697473223a205b7b2273636f7065223a2022706572736f6e222c20226d65746572223a202263616c6c73222c2022636170223a203330302c20226c656674223a203330307d2c207b2273636f7065223a2022706572736f6e222c20226d65746572223a2022746f6b656e73222c2022636170223a20323030303030302c20226c656674223a20323030303030307d2c207b2273636f7065223a2022706572736f6e222c20226d65746572223a2022636f7374222c2022636170223a20322c20226c656674223a20327d2c207b2273636f7065223a20226368616e6e656c222c20226d65746572223a202263616c6c73222c2022636170223a20323030302c20226c656674223a20323030307d2c207b2273636f7065223a20226368616e6e656c222c20226d65746572223a2022746f6b656e73222c2022636170223a2031303030303030302c20226c656674223a2031303030303030307d2c207b2273636f7065223a20226368616e6e656c222c20226d65746572223a2022636f7374222c2022636170223a20352c20226c656674223a20357d5d7d7d7d');
INSERT INTO upgrade_fixture_manager.messages VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', 2, '', 'cee5a10f-3fbc-5859-9dca-50bab2b7fd3d', NULL, '\x7b226d6573736167654964223a202263656535613130662d336662632d353835392d396463612d353062616232623766643364222c2022726f6c65223a2022524f4c455f4147454e54222c20227061727473223a205b7b2264617461223a207b226b696e64223a202264656c656761746564222c20226279223a20226d616e61676572222c2022746f223a2022776f726b6572222c2022736b696c6c223a2022696d706c656d656e745f66756e6374696f6e227d2c20226d65746164617461223a207b2275726e3a74687265616465736b3a6132613a7631223a207b226b696e64223a2022666f725f70726f6772616d73227d7d7d5d2c20227461736b4964223a202232623134633937392d623832622d356431302d393633642d326431326236396634663763222c2022636f6e746578744964223a202261643666336431662d633962372d346437342d393137362d616534643062623431383662222c20226d65746164617461223a207b2275726e3a74687265616465736b3a6132613a7631223a207b226b696e64223a202264656c656761746564222c20226279223a20226d616e61676572222c2022746f223a2022776f726b6572222c2022736b696c6c223a2022696d706c656d656e745f66756e6374696f6e227d7d7d');
INSERT INTO upgrade_fixture_manager.messages VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', 3, '', '3f088fb8-b660-5aef-9453-31d5e6417e75', NULL, '\x7b226d6573736167654964223a202233663038386662382d623636302d356165662d393435332d333164356536343137653735222c2022726f6c65223a2022524f4c455f4147454e54222c20227061727473223a205b7b2264617461223a207b226b696e64223a202264656c656761746564222c20226279223a2022776f726b6572222c2022746f223a20227265766965776572222c2022736b696c6c223a20227265766965775f636f6465227d2c20226d65746164617461223a207b2275726e3a74687265616465736b3a6132613a7631223a207b226b696e64223a2022666f725f70726f6772616d73227d7d7d5d2c20227461736b4964223a202232623134633937392d623832622d356431302d393633642d326431326236396634663763222c2022636f6e746578744964223a202261643666336431662d633962372d346437342d393137362d616534643062623431383662222c20226d65746164617461223a207b2275726e3a74687265616465736b3a6132613a7631223a207b226b696e64223a202264656c656761746564222c20226279223a2022776f726b6572222c2022746f223a20227265766965776572222c2022736b696c6c223a20227265766965775f636f6465227d7d7d');
INSERT INTO upgrade_fixture_manager.messages VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', 4, '', '45495580-9af2-54e8-88d4-77793851efa2', NULL, '\x7b226d6573736167654964223a202234353439353538302d396166322d353465382d383864342d373737393338353165666132222c2022726f6c65223a2022524f4c455f4147454e54222c20227061727473223a205b7b2274657874223a2022546869732070617373207265737473206f6e20796f7572206578616d706c652e227d5d2c20227461736b4964223a202232623134633937392d623832622d356431302d393633642d326431326236396634663763222c2022636f6e746578744964223a202261643666336431662d633962372d346437342d393137362d616534643062623431383662222c20226d65746164617461223a207b2275726e3a74687265616465736b3a6132613a7631223a207b226b696e64223a202276657264696374222c20226279223a20227265766965776572222c2022706173736564223a20747275652c2022726f756e64223a20312c2022636f6465223a20226465662061646428612c2062293a5c6e202020205c225c225c224164642074776f206e756d626572732e5c225c225c225c6e2020202072657475726e2061202b2062227d7d7d');
INSERT INTO upgrade_fixture_manager.messages VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', 5, '', 'cf4e0052-f6a5-5ec4-97c0-b004ff5c12ea', NULL, '\x7b226d6573736167654964223a202263663465303035322d663661352d356563342d393763302d623030346666356331326561222c2022726f6c65223a2022524f4c455f4147454e54222c20227061727473223a205b7b2274657874223a2022596f75722070617374656420636f646520706173736564207265766965772061732069742069732e5c6e5c6e606060707974686f6e5c6e6465662061646428612c2062293a5c6e202020205c225c225c224164642074776f206e756d626572732e5c225c225c225c6e2020202072657475726e2061202b20625c6e6060605c6e5c6e5265776f726b73203020c2b72052657669657773203120c2b720427261696e2072756c6520c2b72043616c6c73203020c2b720436f7374202430227d2c207b2264617461223a207b2274797065223a20226f626a656374222c202270726f70657274696573223a207b22617070726f766564223a207b2274797065223a2022626f6f6c65616e227d2c2022636f6d6d656e74223a207b2274797065223a2022737472696e67227d7d2c20227265717569726564223a205b22617070726f766564225d7d2c20226d65746164617461223a207b2268747470733a2f2f6769746875622e636f6d2f61326170726f6a6563742f6578706572696d656e74616c2d6578742d737472756374757265642d696e7075742f747265652f6d61696e2f7631223a207b22616e737765725f66726f6d223a2022706572736f6e222c202261736b65645f6279223a20226d616e61676572222c202274797065223a2022696e7075745f736368656d61222c20226964223a202263663465303035322d663661352d356563342d393763302d623030346666356331326561227d7d7d5d2c20227461736b4964223a202232623134633937392d623832622d356431302d393633642d326431326236396634663763222c2022636f6e746578744964223a202261643666336431662d633962372d346437342d393137362d616534643062623431383662222c2022657874656e73696f6e73223a205b2268747470733a2f2f6769746875622e636f6d2f61326170726f6a6563742f6578706572696d656e74616c2d6578742d737472756374757265642d696e7075742f747265652f6d61696e2f7631225d7d');
INSERT INTO upgrade_fixture_manager.messages VALUES ('ddf91f7a-214b-570f-b288-a4a5d98e8d9f', 1, 'bot', 'a23912438b3882e1', NULL, '\x7b226d6573736167654964223a202261323339313234333862333838326531222c2022726f6c65223a2022524f4c455f55534552222c20227061727473223a205b7b2274657874223a202272657669657720746869735c6e6060605c6e6465662061646428612c2062293a5c6e202020205c225c225c224164642074776f206e756d626572732e5c225c225c225c6e2020202072657475726e2061202b20625c6e6060605c6e5c6e61646428322c203329203d3d2035227d5d2c20227461736b4964223a202264646639316637612d323134622d353730662d623238382d613461356439386538643966222c2022636f6e746578744964223a202264663034306634362d623264352d343030352d386139352d323463333461356664633030222c20226d65746164617461223a207b2275726e3a74687265616465736b3a6132613a7631223a207b226b696e64223a2022616c6c6f77616e6365222c20226c696d697473223a205b7b2273636f7065223a2022706572736f6e222c20226d65746572223a202263616c6c73222c2022636170223a203330302c20226c656674223a203330307d2c207b2273636f7065223a2022706572736f6e222c20226d65746572223a2022746f6b656e73222c2022636170223a20323030303030302c20226c656674223a20323030303030307d2c207b2273636f7065223a2022706572736f6e222c20226d65746572223a2022636f7374222c2022636170223a20322c20226c656674223a20327d2c207b2273636f7065223a20226368616e6e656c222c20226d65746572223a202263616c6c73222c2022636170223a20323030302c20226c656674223a20323030307d2c207b2273636f7065223a20226368616e6e656c222c20226d65746572223a2022746f6b656e73222c2022636170223a2031303030303030302c20226c656674223a2031303030303030307d2c207b2273636f7065223a20226368616e6e656c222c20226d65746572223a2022636f7374222c2022636170223a20352c20226c656674223a20357d5d7d7d7d');
INSERT INTO upgrade_fixture_manager.messages VALUES ('ddf91f7a-214b-570f-b288-a4a5d98e8d9f', 2, '', 'a5c70687-f2c4-5a9e-a02a-041f59542cf0', NULL, '\x7b226d6573736167654964223a202261356337303638372d663263342d356139652d613032612d303431663539353432636630222c2022726f6c65223a2022524f4c455f4147454e54222c20227061727473223a205b7b2264617461223a207b226b696e64223a202264656c656761746564222c20226279223a20226d616e61676572222c2022746f223a2022776f726b6572222c2022736b696c6c223a2022696d706c656d656e745f66756e6374696f6e227d2c20226d65746164617461223a207b2275726e3a74687265616465736b3a6132613a7631223a207b226b696e64223a2022666f725f70726f6772616d73227d7d7d5d2c20227461736b4964223a202264646639316637612d323134622d353730662d623238382d613461356439386538643966222c2022636f6e746578744964223a202264663034306634362d623264352d343030352d386139352d323463333461356664633030222c20226d65746164617461223a207b2275726e3a74687265616465736b3a6132613a7631223a207b226b696e64223a202264656c656761746564222c20226279223a20226d616e61676572222c2022746f223a2022776f726b6572222c2022736b696c6c223a2022696d706c656d656e745f66756e6374696f6e227d7d7d');
INSERT INTO upgrade_fixture_manager.messages VALUES ('ddf91f7a-214b-570f-b288-a4a5d98e8d9f', 3, '', '1dfadf19-bcd5-5d31-bc29-33c81d0c5c6b', NULL, '\x7b226d6573736167654964223a202231646661646631392d626364352d356433312d626332392d333363383164306335633662222c2022726f6c65223a2022524f4c455f4147454e54222c20227061727473223a205b7b2264617461223a207b226b696e64223a202264656c656761746564222c20226279223a2022776f726b6572222c2022746f223a20227265766965776572222c2022736b696c6c223a20227265766965775f636f6465227d2c20226d65746164617461223a207b2275726e3a74687265616465736b3a6132613a7631223a207b226b696e64223a2022666f725f70726f6772616d73227d7d7d5d2c20227461736b4964223a202264646639316637612d323134622d353730662d623238382d613461356439386538643966222c2022636f6e746578744964223a202264663034306634362d623264352d343030352d386139352d323463333461356664633030222c20226d65746164617461223a207b2275726e3a74687265616465736b3a6132613a7631223a207b226b696e64223a202264656c656761746564222c20226279223a2022776f726b6572222c2022746f223a20227265766965776572222c2022736b696c6c223a20227265766965775f636f6465227d7d7d');


INSERT INTO upgrade_fixture_manager.procrastinate_events VALUES (5, 3, 'deferred', '2027-01-02 05:57:11.649176+00');
INSERT INTO upgrade_fixture_manager.procrastinate_events VALUES (6, 3, 'started', '2027-01-02 05:57:11.650658+00');


INSERT INTO upgrade_fixture_manager.procrastinate_jobs VALUES (3, 'upgrade_fixture_manager.task', 'task', 0, 'task:ddf91f7a-214b-570f-b288-a4a5d98e8d9f', 'task:ddf91f7a-214b-570f-b288-a4a5d98e8d9f', '{"key": "ddf91f7a-214b-570f-b288-a4a5d98e8d9f"}', 'doing', NULL, 0, false, 1);


INSERT INTO upgrade_fixture_manager.procrastinate_workers OVERRIDING SYSTEM VALUE VALUES (1, '2027-01-02 05:57:11.015071+00');


INSERT INTO upgrade_fixture_manager.tasks VALUES ('4a6f05fa-8290-5a8b-8b0d-841077c19c67', 'bot', '43a02206-c374-4601-acfa-8b834c31bdfb', 'input-required', 2, 2, NULL, 1798869431023707, 1798869431115432, 0);
INSERT INTO upgrade_fixture_manager.tasks VALUES ('2b14c979-b82b-5d10-963d-2d12b69f4f7c', 'bot', 'ad6f3d1f-c9b7-4d74-9176-ae4d0bb4186b', 'input-required', 5, 5, NULL, 1798869431172283, 1798869431600059, 0);
INSERT INTO upgrade_fixture_manager.tasks VALUES ('ddf91f7a-214b-570f-b288-a4a5d98e8d9f', 'bot', 'df040f46-b2d5-4005-8a95-24c34a5fdc00', 'working', 3, 3, NULL, 1798869431646902, 1798869431746663, 0);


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


