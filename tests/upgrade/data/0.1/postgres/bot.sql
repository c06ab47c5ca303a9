CREATE SCHEMA upgrade_fixture_bot;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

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


INSERT INTO upgrade_fixture_bot.alembic_version VALUES ('005');


INSERT INTO upgrade_fixture_bot.inputs VALUES ('CGENERAL:1798871559.892524', 1798871559.9345422, NULL, NULL);
INSERT INTO upgrade_fixture_bot.inputs VALUES ('CGENERAL:1798871561.340172', 1798871561.3431861, NULL, NULL);
INSERT INTO upgrade_fixture_bot.inputs VALUES ('CGENERAL:1798871561.566133', 1798871561.5681827, NULL, NULL);


INSERT INTO upgrade_fixture_bot.posts VALUES ('CGENERAL:1798871559.892524', '58ec2c5bda9ebdda', '1798871561.338152');
INSERT INTO upgrade_fixture_bot.posts VALUES ('CGENERAL:1798871561.340172', '1b5221c998a149a8', '1798871561.557392');


INSERT INTO upgrade_fixture_bot.prompts VALUES ('58ec2c5bda9ebdda', 'd0dcfa022608d8ac', '772b24bb-bf3c-5e8f-aa2b-813477e45cbb@2027-01-02T06:32:41.303603Z', '{"dialect":"structured","kind":"question","text":"What should the function do? Describe it in a sentence, or paste Python code with an example such as `add(1, 2) == 3`.","choices":[],"fields":[],"takes_comment":false,"complaints":{},"asked_by":"manager","ref":{"id":"772b24bb-bf3c-5e8f-aa2b-813477e45cbb","schema":{"type":"object","properties":{"answer":{"type":"string"}},"required":["answer"]},"by_person":true}}', '4755c4570cb7b18c4f7942bb15a22e01f8400c677b0b3fbf1ccb8a429c7e13ed', 1798871561.3106802, 1798957961.3106802, 'open', 0, '', NULL, '', NULL, NULL, NULL);
INSERT INTO upgrade_fixture_bot.prompts VALUES ('1b5221c998a149a8', '303027502e685e11', '9faaf5e4-ef6d-5c9a-82b9-0503b9a493b7@2027-01-02T06:32:41.540211Z', '{"dialect":"structured","kind":"approval","text":"Your pasted code passed review as it is.\n\n```python\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nReworks 0 · Reviews 1 · Brain rule · Calls 0 · Cost $0","choices":[],"fields":[],"takes_comment":true,"complaints":{},"asked_by":"manager","ref":{"id":"9faaf5e4-ef6d-5c9a-82b9-0503b9a493b7","schema":{"type":"object","properties":{"approved":{"type":"boolean"},"comment":{"type":"string"}},"required":["approved"]},"by_person":true}}', 'b2b47e8fe2ec941bcf62b336cfff32e4b9da1aba6db0ae484f05dbb53dfb9af5', 1798871561.546048, 1798875161.546048, 'open', 0, '', NULL, '', NULL, NULL, NULL);


INSERT INTO upgrade_fixture_bot.runs VALUES ('d0dcfa022608d8ac', 'CGENERAL:1798871559.892524', 'slack', 'CGENERAL', 'UREQUESTER', 'manager', 'en', '{"user":"UREQUESTER","text":"abc","files":[],"via":"","quote_before":"","quoted":""}', 1798871559.9345422, 'waiting', '87334fe7-166b-4e2a-bc62-2a99e69b5526', '76f656d2-5da6-51b9-81cb-0a30b216eab3', '58ec2c5bda9ebdda', 'done', 0, 1798914761.3106802, NULL, '');
INSERT INTO upgrade_fixture_bot.runs VALUES ('303027502e685e11', 'CGENERAL:1798871561.340172', 'slack', 'CGENERAL', 'UREQUESTER', 'manager', 'en', '{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","files":[],"via":"","quote_before":"","quoted":""}', 1798871561.3431861, 'waiting', '35e7679c-c685-4113-84cb-06a56a95bb00', '9274357b-caca-559c-b114-5ed2fd6fdaa9', '1b5221c998a149a8', 'done', 0, 1798873361.546048, NULL, '');
INSERT INTO upgrade_fixture_bot.runs VALUES ('3a3df1359c7b27ee', 'CGENERAL:1798871561.566133', 'slack', 'CGENERAL', 'UREQUESTER', 'manager', 'en', '{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","files":[],"via":"","quote_before":"","quoted":""}', 1798871561.5681827, 'working', 'e0e80efa-a911-46f0-85d0-ff8139c4d0a2', '009785ed-7c22-5488-8bd5-d5373193ee05', NULL, 'done', 0, 1798871606.5681827, NULL, '');


INSERT INTO upgrade_fixture_bot.tallies VALUES ('UREQUESTER', 1798871559.9345422, 3, 3);


INSERT INTO upgrade_fixture_bot.threads VALUES ('CGENERAL:1798871559.892524', 'slack', 'CGENERAL', '1798871559.892524', 2, 2, 0, 0, NULL);
INSERT INTO upgrade_fixture_bot.threads VALUES ('CGENERAL:1798871561.340172', 'slack', 'CGENERAL', '1798871561.340172', 5, 5, 0, 0, NULL);
INSERT INTO upgrade_fixture_bot.threads VALUES ('CGENERAL:1798871561.566133', 'slack', 'CGENERAL', '1798871561.566133', 3, 0, 0, 0, NULL);


INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798871559.892524', 1, 'd0dcfa022608d8ac', NULL, 1798871559.9345422, 'request', '{"user":"UREQUESTER","text":"abc","via":"","agent":"manager"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798871559.892524', 2, 'd0dcfa022608d8ac', NULL, 1798871561.3106802, 'prompt', '{"prompt":"58ec2c5bda9ebdda","hash":"4755c4570cb7b18c4f7942bb15a22e01f8400c677b0b3fbf1ccb8a429c7e13ed","asks":"question"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798871561.340172', 1, '303027502e685e11', NULL, 1798871561.3431861, 'request', '{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","via":"","agent":"manager"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798871561.340172', 2, '303027502e685e11', 'da560ccf-69ee-5624-beca-570676836aab', 1798871561.4365559, 'delegated', '{"by":"manager","to":"worker","skill":"implement_function"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798871561.340172', 3, '303027502e685e11', '78938bc5-8bf6-5812-87dd-dc866a092d4b', 1798871561.5080998, 'delegated', '{"by":"worker","to":"reviewer","skill":"review_code"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798871561.340172', 4, '303027502e685e11', 'f985b080-7ecd-56a2-9a63-8c4de050eab0', 1798871561.5230558, 'verdict', '{"by":"reviewer","round":1,"passed":true,"text":"This pass rests on your example.","code":"def add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798871561.340172', 5, '303027502e685e11', NULL, 1798871561.546048, 'prompt', '{"prompt":"1b5221c998a149a8","hash":"b2b47e8fe2ec941bcf62b336cfff32e4b9da1aba6db0ae484f05dbb53dfb9af5","asks":"approval"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798871561.566133', 1, '3a3df1359c7b27ee', NULL, 1798871561.5681827, 'request', '{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","via":"","agent":"manager"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798871561.566133', 2, '3a3df1359c7b27ee', '9eb1c1ea-10ba-5d1b-b9b9-9dc3bd6a29cb', 1798871561.624555, 'delegated', '{"by":"manager","to":"worker","skill":"implement_function"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798871561.566133', 3, '3a3df1359c7b27ee', '41fc29e0-6e42-5d09-850f-1a310d0ceecf', 1798871561.6634948, 'delegated', '{"by":"worker","to":"reviewer","skill":"review_code"}');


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


CREATE INDEX inputs_at ON upgrade_fixture_bot.inputs USING btree (at);


CREATE INDEX inputs_queued ON upgrade_fixture_bot.inputs USING btree (queued_for) WHERE (queued_for IS NOT NULL);


CREATE INDEX ix_files_run_id ON upgrade_fixture_bot.files USING btree (run_id);


CREATE INDEX ix_schedules_due ON upgrade_fixture_bot.schedules USING btree (due);


CREATE INDEX ix_schedules_owner ON upgrade_fixture_bot.schedules USING btree (owner);


CREATE INDEX links_expires ON upgrade_fixture_bot.links USING btree (expires);


CREATE INDEX posts_live ON upgrade_fixture_bot.posts USING btree (thread_id) WHERE (slot ~~ 'live:%'::text);


CREATE INDEX posts_stale ON upgrade_fixture_bot.posts USING btree (thread_id) WHERE (slot ~~ 'stale:%'::text);


CREATE INDEX prompts_run ON upgrade_fixture_bot.prompts USING btree (run_id);


CREATE INDEX runs_busy ON upgrade_fixture_bot.runs USING btree (id) WHERE ((state = 'working'::text) OR (cancel_owed = 1));


CREATE INDEX runs_created ON upgrade_fixture_bot.runs USING btree (created);


CREATE INDEX runs_due ON upgrade_fixture_bot.runs USING btree (due) WHERE (due IS NOT NULL);


CREATE INDEX runs_open ON upgrade_fixture_bot.runs USING btree (requester, created) WHERE (ended IS NULL);


CREATE INDEX runs_requester ON upgrade_fixture_bot.runs USING btree (requester, created);


CREATE INDEX runs_thread ON upgrade_fixture_bot.runs USING btree (thread_id, requester, created);


CREATE INDEX runs_unpruned ON upgrade_fixture_bot.runs USING btree (ended) WHERE ((ended IS NOT NULL) AND (COALESCE(task_id, id) <> ''::text));


CREATE INDEX runs_waiting ON upgrade_fixture_bot.runs USING btree (agent, due) WHERE (state = 'waiting'::text);


CREATE INDEX runs_waiting_for ON upgrade_fixture_bot.runs USING btree (requester, due) WHERE (state = 'waiting'::text);


CREATE INDEX runs_waiting_in ON upgrade_fixture_bot.runs USING btree (channel, due) WHERE (state = 'waiting'::text);


CREATE INDEX threads_behind ON upgrade_fixture_bot.threads USING btree (console, parked) WHERE (flushed < head);


CREATE INDEX threads_opened ON upgrade_fixture_bot.threads USING btree (channel, root) WHERE (id <> ((channel || ':'::text) || root));


CREATE INDEX timeline_at ON upgrade_fixture_bot.timeline USING btree (at, thread_id, seq);


CREATE UNIQUE INDEX timeline_once ON upgrade_fixture_bot.timeline USING btree (run_id, key) WHERE (key IS NOT NULL);


