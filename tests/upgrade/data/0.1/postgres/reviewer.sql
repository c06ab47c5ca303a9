SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE SCHEMA upgrade_fixture_reviewer;


CREATE TYPE upgrade_fixture_reviewer.procrastinate_job_event_type AS ENUM (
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


CREATE TYPE upgrade_fixture_reviewer.procrastinate_job_status AS ENUM (
    'todo',
    'doing',
    'succeeded',
    'failed',
    'cancelled',
    'aborting',
    'aborted'
);


CREATE TYPE upgrade_fixture_reviewer.procrastinate_job_to_defer_v1 AS (
	queue_name character varying,
	task_name character varying,
	priority integer,
	lock text,
	queueing_lock text,
	args jsonb,
	scheduled_at timestamp with time zone
);


CREATE FUNCTION upgrade_fixture_reviewer.procrastinate_cancel_job_v1(job_id bigint, abort boolean, delete_job boolean) RETURNS bigint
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


CREATE FUNCTION upgrade_fixture_reviewer.procrastinate_defer_jobs_v1(jobs upgrade_fixture_reviewer.procrastinate_job_to_defer_v1[]) RETURNS bigint[]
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


CREATE FUNCTION upgrade_fixture_reviewer.procrastinate_defer_periodic_job_v2(_queue_name character varying, _lock character varying, _queueing_lock character varying, _task_name character varying, _priority integer, _periodic_id character varying, _defer_timestamp bigint, _args jsonb) RETURNS bigint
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


CREATE TABLE upgrade_fixture_reviewer.procrastinate_jobs (
    id bigint NOT NULL,
    queue_name character varying(128) NOT NULL,
    task_name character varying(128) NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    lock text,
    queueing_lock text,
    args jsonb DEFAULT '{}'::jsonb NOT NULL,
    status upgrade_fixture_reviewer.procrastinate_job_status DEFAULT 'todo'::upgrade_fixture_reviewer.procrastinate_job_status NOT NULL,
    scheduled_at timestamp with time zone,
    attempts integer DEFAULT 0 NOT NULL,
    abort_requested boolean DEFAULT false NOT NULL,
    worker_id bigint,
    CONSTRAINT check_not_todo_abort_requested CHECK ((NOT ((status = 'todo'::upgrade_fixture_reviewer.procrastinate_job_status) AND (abort_requested = true))))
);


CREATE FUNCTION upgrade_fixture_reviewer.procrastinate_fetch_job_v2(target_queue_names character varying[], p_worker_id bigint) RETURNS upgrade_fixture_reviewer.procrastinate_jobs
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


CREATE FUNCTION upgrade_fixture_reviewer.procrastinate_finish_job_v1(job_id bigint, end_status upgrade_fixture_reviewer.procrastinate_job_status, delete_job boolean) RETURNS void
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


CREATE FUNCTION upgrade_fixture_reviewer.procrastinate_notify_queue_abort_job_v1() RETURNS trigger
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


CREATE FUNCTION upgrade_fixture_reviewer.procrastinate_notify_queue_job_inserted_v1() RETURNS trigger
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


CREATE FUNCTION upgrade_fixture_reviewer.procrastinate_prune_stalled_workers_v1(seconds_since_heartbeat double precision) RETURNS TABLE(worker_id bigint)
    LANGUAGE plpgsql
    AS $$
BEGIN
    RETURN QUERY
    DELETE FROM procrastinate_workers
    WHERE last_heartbeat < NOW() - (seconds_since_heartbeat || 'SECOND')::INTERVAL
    RETURNING procrastinate_workers.id;
END;
$$;


CREATE FUNCTION upgrade_fixture_reviewer.procrastinate_register_worker_v1() RETURNS TABLE(worker_id bigint)
    LANGUAGE plpgsql
    AS $$
BEGIN
    RETURN QUERY
    INSERT INTO procrastinate_workers DEFAULT VALUES
    RETURNING procrastinate_workers.id;
END;
$$;


CREATE FUNCTION upgrade_fixture_reviewer.procrastinate_retry_job_v1(job_id bigint, retry_at timestamp with time zone, new_priority integer, new_queue_name character varying, new_lock character varying) RETURNS void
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


CREATE FUNCTION upgrade_fixture_reviewer.procrastinate_retry_job_v2(job_id bigint, retry_at timestamp with time zone, new_priority integer, new_queue_name character varying, new_lock character varying) RETURNS void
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


CREATE FUNCTION upgrade_fixture_reviewer.procrastinate_trigger_abort_requested_events_procedure_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO procrastinate_events(job_id, type)
        VALUES (NEW.id, 'abort_requested'::procrastinate_job_event_type);
    RETURN NEW;
END;
$$;


CREATE FUNCTION upgrade_fixture_reviewer.procrastinate_trigger_function_scheduled_events_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO procrastinate_events(job_id, type, at)
        VALUES (NEW.id, 'scheduled'::procrastinate_job_event_type, NEW.scheduled_at);

	RETURN NEW;
END;
$$;


CREATE FUNCTION upgrade_fixture_reviewer.procrastinate_trigger_function_status_events_insert_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO procrastinate_events(job_id, type)
        VALUES (NEW.id, 'deferred'::procrastinate_job_event_type);
	RETURN NEW;
END;
$$;


CREATE FUNCTION upgrade_fixture_reviewer.procrastinate_trigger_function_status_events_update_v1() RETURNS trigger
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


CREATE FUNCTION upgrade_fixture_reviewer.procrastinate_unlink_periodic_defers_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    UPDATE procrastinate_periodic_defers
    SET job_id = NULL
    WHERE job_id = OLD.id;
    RETURN OLD;
END;
$$;


CREATE FUNCTION upgrade_fixture_reviewer.procrastinate_unregister_worker_v1(worker_id bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM procrastinate_workers
    WHERE id = worker_id;
END;
$$;


CREATE FUNCTION upgrade_fixture_reviewer.procrastinate_update_heartbeat_v1(worker_id bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    UPDATE procrastinate_workers
    SET last_heartbeat = NOW()
    WHERE id = worker_id;
END;
$$;


CREATE TABLE upgrade_fixture_reviewer.alembic_version (
    version_num character varying(32) NOT NULL
);


CREATE TABLE upgrade_fixture_reviewer.children (
    task_id text NOT NULL,
    message_id text NOT NULL,
    delegate text NOT NULL,
    child_id text,
    ended integer DEFAULT 0 NOT NULL
);


CREATE TABLE upgrade_fixture_reviewer.messages (
    task_id text NOT NULL,
    number integer NOT NULL,
    sender text NOT NULL,
    id text NOT NULL,
    answers text,
    body bytea NOT NULL
);


CREATE TABLE upgrade_fixture_reviewer.procrastinate_events (
    id bigint NOT NULL,
    job_id bigint NOT NULL,
    type upgrade_fixture_reviewer.procrastinate_job_event_type,
    at timestamp with time zone DEFAULT now()
);


CREATE SEQUENCE upgrade_fixture_reviewer.procrastinate_events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE upgrade_fixture_reviewer.procrastinate_events_id_seq OWNED BY upgrade_fixture_reviewer.procrastinate_events.id;


CREATE SEQUENCE upgrade_fixture_reviewer.procrastinate_jobs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE upgrade_fixture_reviewer.procrastinate_jobs_id_seq OWNED BY upgrade_fixture_reviewer.procrastinate_jobs.id;


CREATE TABLE upgrade_fixture_reviewer.procrastinate_periodic_defers (
    id bigint NOT NULL,
    task_name character varying(128) NOT NULL,
    defer_timestamp bigint,
    job_id bigint,
    periodic_id character varying(128) DEFAULT ''::character varying NOT NULL
);


CREATE SEQUENCE upgrade_fixture_reviewer.procrastinate_periodic_defers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE upgrade_fixture_reviewer.procrastinate_periodic_defers_id_seq OWNED BY upgrade_fixture_reviewer.procrastinate_periodic_defers.id;


CREATE TABLE upgrade_fixture_reviewer.procrastinate_workers (
    id bigint NOT NULL,
    last_heartbeat timestamp with time zone DEFAULT now() NOT NULL
);


ALTER TABLE upgrade_fixture_reviewer.procrastinate_workers ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME upgrade_fixture_reviewer.procrastinate_workers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


CREATE TABLE upgrade_fixture_reviewer.spending (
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


CREATE TABLE upgrade_fixture_reviewer.tasks (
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


ALTER TABLE ONLY upgrade_fixture_reviewer.procrastinate_events ALTER COLUMN id SET DEFAULT nextval('upgrade_fixture_reviewer.procrastinate_events_id_seq'::regclass);


ALTER TABLE ONLY upgrade_fixture_reviewer.procrastinate_jobs ALTER COLUMN id SET DEFAULT nextval('upgrade_fixture_reviewer.procrastinate_jobs_id_seq'::regclass);


ALTER TABLE ONLY upgrade_fixture_reviewer.procrastinate_periodic_defers ALTER COLUMN id SET DEFAULT nextval('upgrade_fixture_reviewer.procrastinate_periodic_defers_id_seq'::regclass);


INSERT INTO upgrade_fixture_reviewer.alembic_version VALUES ('002');


INSERT INTO upgrade_fixture_reviewer.messages VALUES ('4bcf4afa-0da0-5066-9efb-385bc2104b05', 1, 'worker', '0b941307-14b8-570b-b655-21dd2ad100d5', NULL, '\x0a2430623934313330372d313462382d353730622d623635352d323164643261643130306435122461383734353830382d363338652d343930622d383262312d6663646163386332323039331a2434626366346166612d306461302d353036362d396566622d33383562633231303462303520012a4a0a48606060707974686f6e0a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a6060602a8d01228a012a87010a100a086c616e677561676512041a02656e0a0b0a05746573747312021a000a200a086578616d706c6573121432120a101a0e61646428322c203329203d3d20350a440a04636f6465123c1a3a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20623283090a80090a1475726e3a74687265616465736b3a6132613a763112e7082ae4080a130a046b696e64120b1a09616c6c6f77616e63650acc080a066c696d69747312c10832be080a562a540a110a0573636f706512081a06706572736f6e0a100a056d6574657212071a0563616c6c730a110a046c6566741209110000000000c072400a080a02627912021a000a100a036361701209110000000000c072400a572a550a110a0573636f706512081a06706572736f6e0a110a056d6574657212081a06746f6b656e730a110a046c6566741209110000000080843e410a080a02627912021a000a100a036361701209110000000080843e410a552a530a110a0573636f706512081a06706572736f6e0a0f0a056d6574657212061a04636f73740a110a046c65667412091100000000000000400a080a02627912021a000a100a0363617012091100000000000000400a572a550a120a0573636f706512091a076368616e6e656c0a100a056d6574657212071a0563616c6c730a110a046c6566741209110000000000409f400a080a02627912021a000a100a036361701209110000000000409f400a582a560a120a0573636f706512091a076368616e6e656c0a110a056d6574657212081a06746f6b656e730a110a046c65667412091100000000d01263410a080a02627912021a000a100a0363617012091100000000d01263410a562a540a120a0573636f706512091a076368616e6e656c0a0f0a056d6574657212061a04636f73740a110a046c65667412091100000000000014400a080a02627912021a000a100a0363617012091100000000000014400a5b2a590a0f0a0573636f706512061a047461736b0a100a056d6574657212071a0563616c6c730a110a046c65667412091100000000000044400a0f0a02627912091a076d616e616765720a100a0363617012091100000000000044400a5c2a5a0a0f0a0573636f706512061a047461736b0a110a056d6574657212081a06746f6b656e730a110a046c65667412091100000000804f12410a0f0a02627912091a076d616e616765720a100a0363617012091100000000804f12410a5a2a580a0f0a0573636f706512061a047461736b0a0f0a056d6574657212061a04636f73740a110a046c656674120911000000000000d03f0a0f0a02627912091a076d616e616765720a100a03636170120911000000000000d03f0a5a2a580a0f0a0573636f706512061a047461736b0a100a056d6574657212071a0563616c6c730a110a046c65667412091100000000000044400a0e0a02627912081a06776f726b65720a100a0363617012091100000000000044400a5b2a590a0f0a0573636f706512061a047461736b0a110a056d6574657212081a06746f6b656e730a110a046c65667412091100000000804f12410a0e0a02627912081a06776f726b65720a100a0363617012091100000000804f12410a592a570a0f0a0573636f706512061a047461736b0a0f0a056d6574657212061a04636f73740a110a046c656674120911000000000000d03f0a0e0a02627912081a06776f726b65720a100a03636170120911000000000000d03f');
INSERT INTO upgrade_fixture_reviewer.messages VALUES ('4bcf4afa-0da0-5066-9efb-385bc2104b05', 2, '', 'd03811e9-75ce-58f9-9b3b-10230693db28', NULL, '\x0a2464303338313165392d373563652d353866392d396233622d313032333036393364623238122461383734353830382d363338652d343930622d383262312d6663646163386332323039331a2434626366346166612d306461302d353036362d396566622d33383562633231303462303520022a220a20546869732070617373207265737473206f6e20796f7572206578616d706c652e324f0a4d0a1475726e3a74687265616465736b3a6132613a763112352a330a110a046b696e6412091a07766572646963740a100a026279120a1a0872657669657765720a0c0a0670617373656412022001');
INSERT INTO upgrade_fixture_reviewer.messages VALUES ('3ea4f824-c862-5e04-be8a-24034c7b0e6a', 1, 'worker', '553c50dc-3c57-5264-a439-901b68d924b1', NULL, '\x0a2435353363353064632d336335372d353236342d613433392d393031623638643932346231122465646635373062372d343162312d343565652d616639622d3632303634336439386630611a2433656134663832342d633836322d356530342d626538612d32343033346337623065366120012a4a0a48606060707974686f6e0a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20620a6060602a8d01228a012a87010a100a086c616e677561676512041a02656e0a0b0a05746573747312021a000a200a086578616d706c6573121432120a101a0e61646428322c203329203d3d20350a440a04636f6465123c1a3a6465662061646428612c2062293a0a202020202222224164642074776f206e756d626572732e2222220a2020202072657475726e2061202b20623283090a80090a1475726e3a74687265616465736b3a6132613a763112e7082ae4080a130a046b696e64120b1a09616c6c6f77616e63650acc080a066c696d69747312c10832be080a562a540a110a0573636f706512081a06706572736f6e0a100a056d6574657212071a0563616c6c730a110a046c6566741209110000000000c072400a080a02627912021a000a100a036361701209110000000000c072400a572a550a110a0573636f706512081a06706572736f6e0a110a056d6574657212081a06746f6b656e730a110a046c6566741209110000000080843e410a080a02627912021a000a100a036361701209110000000080843e410a552a530a110a0573636f706512081a06706572736f6e0a0f0a056d6574657212061a04636f73740a110a046c65667412091100000000000000400a080a02627912021a000a100a0363617012091100000000000000400a572a550a120a0573636f706512091a076368616e6e656c0a100a056d6574657212071a0563616c6c730a110a046c6566741209110000000000409f400a080a02627912021a000a100a036361701209110000000000409f400a582a560a120a0573636f706512091a076368616e6e656c0a110a056d6574657212081a06746f6b656e730a110a046c65667412091100000000d01263410a080a02627912021a000a100a0363617012091100000000d01263410a562a540a120a0573636f706512091a076368616e6e656c0a0f0a056d6574657212061a04636f73740a110a046c65667412091100000000000014400a080a02627912021a000a100a0363617012091100000000000014400a5b2a590a0f0a0573636f706512061a047461736b0a100a056d6574657212071a0563616c6c730a110a046c65667412091100000000000044400a0f0a02627912091a076d616e616765720a100a0363617012091100000000000044400a5c2a5a0a0f0a0573636f706512061a047461736b0a110a056d6574657212081a06746f6b656e730a110a046c65667412091100000000804f12410a0f0a02627912091a076d616e616765720a100a0363617012091100000000804f12410a5a2a580a0f0a0573636f706512061a047461736b0a0f0a056d6574657212061a04636f73740a110a046c656674120911000000000000d03f0a0f0a02627912091a076d616e616765720a100a03636170120911000000000000d03f0a5a2a580a0f0a0573636f706512061a047461736b0a100a056d6574657212071a0563616c6c730a110a046c65667412091100000000000044400a0e0a02627912081a06776f726b65720a100a0363617012091100000000000044400a5b2a590a0f0a0573636f706512061a047461736b0a110a056d6574657212081a06746f6b656e730a110a046c65667412091100000000804f12410a0e0a02627912081a06776f726b65720a100a0363617012091100000000804f12410a592a570a0f0a0573636f706512061a047461736b0a0f0a056d6574657212061a04636f73740a110a046c656674120911000000000000d03f0a0e0a02627912081a06776f726b65720a100a03636170120911000000000000d03f');


INSERT INTO upgrade_fixture_reviewer.procrastinate_events VALUES (3, 2, 'deferred', '2027-01-02 05:18:55.990908+00');
INSERT INTO upgrade_fixture_reviewer.procrastinate_events VALUES (4, 2, 'started', '2027-01-02 05:18:55.995427+00');


INSERT INTO upgrade_fixture_reviewer.procrastinate_jobs VALUES (2, 'upgrade_fixture_reviewer.task', 'task', 0, 'task:3ea4f824-c862-5e04-be8a-24034c7b0e6a', 'task:3ea4f824-c862-5e04-be8a-24034c7b0e6a', '{"key": "3ea4f824-c862-5e04-be8a-24034c7b0e6a"}', 'doing', NULL, 0, false, 1);


INSERT INTO upgrade_fixture_reviewer.procrastinate_workers OVERRIDING SYSTEM VALUE VALUES (1, '2027-01-02 05:18:55.199136+00');


INSERT INTO upgrade_fixture_reviewer.tasks VALUES ('4bcf4afa-0da0-5066-9efb-385bc2104b05', 'worker', 'a8745808-638e-490b-82b1-fcdac8c22093', 'completed', 2, NULL, '\x0a06726573756c741206726573756c7422220a20546869732070617373207265737473206f6e20796f7572206578616d706c652e22b401227c2a7a0a0c0a06706173736564120220010a100a0a756e7265616461626c65120232000a0e0a08756e746573746564120220000a2a0a047465787412221a20546869732070617373207265737473206f6e20796f7572206578616d706c652e0a0c0a06616476696365120232000a0e0a0866696e64696e6773120232002a340a320a1475726e3a74687265616465736b3a6132613a7631121a2a180a160a046b696e64120e1a0c666f725f70726f6772616d73', 1798867135640459, 1798867135785599, 0);
INSERT INTO upgrade_fixture_reviewer.tasks VALUES ('3ea4f824-c862-5e04-be8a-24034c7b0e6a', 'worker', 'edf570b7-41b1-45ee-af9b-620643d98f0a', 'working', 1, NULL, NULL, 1798867135985667, 1798867135985667, 0);


SELECT pg_catalog.setval('upgrade_fixture_reviewer.procrastinate_events_id_seq', 4, true);


SELECT pg_catalog.setval('upgrade_fixture_reviewer.procrastinate_jobs_id_seq', 2, true);


SELECT pg_catalog.setval('upgrade_fixture_reviewer.procrastinate_periodic_defers_id_seq', 1, false);


SELECT pg_catalog.setval('upgrade_fixture_reviewer.procrastinate_workers_id_seq', 1, true);


ALTER TABLE ONLY upgrade_fixture_reviewer.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);


ALTER TABLE ONLY upgrade_fixture_reviewer.children
    ADD CONSTRAINT children_pkey PRIMARY KEY (task_id, message_id);


ALTER TABLE ONLY upgrade_fixture_reviewer.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (task_id, number);


ALTER TABLE ONLY upgrade_fixture_reviewer.messages
    ADD CONSTRAINT messages_sender_id_key UNIQUE (sender, id);


ALTER TABLE ONLY upgrade_fixture_reviewer.procrastinate_events
    ADD CONSTRAINT procrastinate_events_pkey PRIMARY KEY (id);


ALTER TABLE ONLY upgrade_fixture_reviewer.procrastinate_jobs
    ADD CONSTRAINT procrastinate_jobs_pkey PRIMARY KEY (id);


ALTER TABLE ONLY upgrade_fixture_reviewer.procrastinate_periodic_defers
    ADD CONSTRAINT procrastinate_periodic_defers_pkey PRIMARY KEY (id);


ALTER TABLE ONLY upgrade_fixture_reviewer.procrastinate_periodic_defers
    ADD CONSTRAINT procrastinate_periodic_defers_unique UNIQUE (task_name, periodic_id, defer_timestamp);


ALTER TABLE ONLY upgrade_fixture_reviewer.procrastinate_workers
    ADD CONSTRAINT procrastinate_workers_pkey PRIMARY KEY (id);


ALTER TABLE ONLY upgrade_fixture_reviewer.spending
    ADD CONSTRAINT spending_pkey PRIMARY KEY (task_id, id);


ALTER TABLE ONLY upgrade_fixture_reviewer.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);


CREATE INDEX children_running ON upgrade_fixture_reviewer.children USING btree (task_id) WHERE (ended = 0);


CREATE INDEX idx_procrastinate_jobs_worker_not_null ON upgrade_fixture_reviewer.procrastinate_jobs USING btree (worker_id) WHERE ((worker_id IS NOT NULL) AND (status = 'doing'::upgrade_fixture_reviewer.procrastinate_job_status));


CREATE INDEX idx_procrastinate_workers_last_heartbeat ON upgrade_fixture_reviewer.procrastinate_workers USING btree (last_heartbeat);


CREATE INDEX procrastinate_events_job_id_fkey_v1 ON upgrade_fixture_reviewer.procrastinate_events USING btree (job_id);


CREATE INDEX procrastinate_jobs_id_lock_idx_v1 ON upgrade_fixture_reviewer.procrastinate_jobs USING btree (id, lock) WHERE (status = ANY (ARRAY['todo'::upgrade_fixture_reviewer.procrastinate_job_status, 'doing'::upgrade_fixture_reviewer.procrastinate_job_status]));


CREATE UNIQUE INDEX procrastinate_jobs_lock_idx_v1 ON upgrade_fixture_reviewer.procrastinate_jobs USING btree (lock) WHERE (status = 'doing'::upgrade_fixture_reviewer.procrastinate_job_status);


CREATE INDEX procrastinate_jobs_priority_idx_v1 ON upgrade_fixture_reviewer.procrastinate_jobs USING btree (priority DESC, id) WHERE (status = 'todo'::upgrade_fixture_reviewer.procrastinate_job_status);


CREATE INDEX procrastinate_jobs_queue_name_idx_v1 ON upgrade_fixture_reviewer.procrastinate_jobs USING btree (queue_name);


CREATE UNIQUE INDEX procrastinate_jobs_queueing_lock_idx_v1 ON upgrade_fixture_reviewer.procrastinate_jobs USING btree (queueing_lock) WHERE (status = 'todo'::upgrade_fixture_reviewer.procrastinate_job_status);


CREATE INDEX procrastinate_periodic_defers_job_id_fkey_v1 ON upgrade_fixture_reviewer.procrastinate_periodic_defers USING btree (job_id);


CREATE INDEX spending_by_day ON upgrade_fixture_reviewer.spending USING btree (day, calls, tokens, cost);


CREATE INDEX tasks_by_context ON upgrade_fixture_reviewer.tasks USING btree (caller, context_id, created);


CREATE INDEX tasks_ended ON upgrade_fixture_reviewer.tasks USING btree (swept, updated) WHERE (state <> ALL (ARRAY['working'::text, 'input-required'::text]));


CREATE INDEX tasks_working ON upgrade_fixture_reviewer.tasks USING btree (id) WHERE (state = 'working'::text);


CREATE TRIGGER procrastinate_jobs_notify_queue_job_aborted_v1 AFTER UPDATE OF abort_requested ON upgrade_fixture_reviewer.procrastinate_jobs FOR EACH ROW WHEN (((old.abort_requested = false) AND (new.abort_requested = true) AND (new.status = 'doing'::upgrade_fixture_reviewer.procrastinate_job_status))) EXECUTE FUNCTION upgrade_fixture_reviewer.procrastinate_notify_queue_abort_job_v1();


CREATE TRIGGER procrastinate_jobs_notify_queue_job_inserted_v1 AFTER INSERT ON upgrade_fixture_reviewer.procrastinate_jobs FOR EACH ROW WHEN ((new.status = 'todo'::upgrade_fixture_reviewer.procrastinate_job_status)) EXECUTE FUNCTION upgrade_fixture_reviewer.procrastinate_notify_queue_job_inserted_v1();


CREATE TRIGGER procrastinate_trigger_abort_requested_events_v1 AFTER UPDATE OF abort_requested ON upgrade_fixture_reviewer.procrastinate_jobs FOR EACH ROW WHEN ((new.abort_requested = true)) EXECUTE FUNCTION upgrade_fixture_reviewer.procrastinate_trigger_abort_requested_events_procedure_v1();


CREATE TRIGGER procrastinate_trigger_delete_jobs_v1 BEFORE DELETE ON upgrade_fixture_reviewer.procrastinate_jobs FOR EACH ROW EXECUTE FUNCTION upgrade_fixture_reviewer.procrastinate_unlink_periodic_defers_v1();


CREATE TRIGGER procrastinate_trigger_scheduled_events_v1 AFTER INSERT OR UPDATE ON upgrade_fixture_reviewer.procrastinate_jobs FOR EACH ROW WHEN (((new.scheduled_at IS NOT NULL) AND (new.status = 'todo'::upgrade_fixture_reviewer.procrastinate_job_status))) EXECUTE FUNCTION upgrade_fixture_reviewer.procrastinate_trigger_function_scheduled_events_v1();


CREATE TRIGGER procrastinate_trigger_status_events_insert_v1 AFTER INSERT ON upgrade_fixture_reviewer.procrastinate_jobs FOR EACH ROW WHEN ((new.status = 'todo'::upgrade_fixture_reviewer.procrastinate_job_status)) EXECUTE FUNCTION upgrade_fixture_reviewer.procrastinate_trigger_function_status_events_insert_v1();


CREATE TRIGGER procrastinate_trigger_status_events_update_v1 AFTER UPDATE OF status ON upgrade_fixture_reviewer.procrastinate_jobs FOR EACH ROW EXECUTE FUNCTION upgrade_fixture_reviewer.procrastinate_trigger_function_status_events_update_v1();


ALTER TABLE ONLY upgrade_fixture_reviewer.procrastinate_events
    ADD CONSTRAINT procrastinate_events_job_id_fkey FOREIGN KEY (job_id) REFERENCES upgrade_fixture_reviewer.procrastinate_jobs(id) ON DELETE CASCADE;


ALTER TABLE ONLY upgrade_fixture_reviewer.procrastinate_jobs
    ADD CONSTRAINT procrastinate_jobs_worker_id_fkey FOREIGN KEY (worker_id) REFERENCES upgrade_fixture_reviewer.procrastinate_workers(id) ON DELETE SET NULL;


ALTER TABLE ONLY upgrade_fixture_reviewer.procrastinate_periodic_defers
    ADD CONSTRAINT procrastinate_periodic_defers_job_id_fkey FOREIGN KEY (job_id) REFERENCES upgrade_fixture_reviewer.procrastinate_jobs(id);


