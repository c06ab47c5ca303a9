SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE SCHEMA upgrade_fixture_bot;


CREATE FUNCTION upgrade_fixture_bot.hold_lease(text, text, bigint) RETURNS void
    LANGUAGE plpgsql
    AS $_$
    BEGIN
        PERFORM FROM leases WHERE name = $1 AND replica = $2 AND number = $3 FOR KEY SHARE;
        IF NOT FOUND THEN
            RAISE no_data_found USING MESSAGE = 'the job was taken over';
        END IF;
    END $_$;


CREATE TABLE upgrade_fixture_bot.alembic_version (
    version_num character varying(32) NOT NULL
);


CREATE TABLE upgrade_fixture_bot.erasures (
    at double precision NOT NULL,
    run_id text NOT NULL,
    operator text NOT NULL,
    person text NOT NULL
);


CREATE TABLE upgrade_fixture_bot.files (
    id text NOT NULL,
    run_id text NOT NULL,
    content bytea NOT NULL
);


CREATE TABLE upgrade_fixture_bot.inputs (
    key text NOT NULL,
    at double precision NOT NULL
);


CREATE TABLE upgrade_fixture_bot.leases (
    name text NOT NULL,
    replica text NOT NULL,
    number bigint NOT NULL,
    wanted boolean DEFAULT false NOT NULL
);


CREATE TABLE upgrade_fixture_bot.links (
    digest text NOT NULL,
    console text NOT NULL,
    attachment text NOT NULL,
    expires double precision NOT NULL
);


CREATE TABLE upgrade_fixture_bot.owed_notices (
    key text NOT NULL,
    person text NOT NULL,
    channel text NOT NULL,
    root text,
    text text NOT NULL,
    at double precision NOT NULL
);


CREATE TABLE upgrade_fixture_bot.probes (
    key text NOT NULL,
    filler text NOT NULL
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
    signers text NOT NULL,
    answer text,
    cursor text NOT NULL,
    reply text,
    decided_by text,
    decided_at double precision,
    shown_at double precision,
    typed_early text,
    private_text text DEFAULT ''::text NOT NULL,
    reminded integer DEFAULT 0 NOT NULL,
    escalated integer DEFAULT 0 NOT NULL
);


CREATE TABLE upgrade_fixture_bot.queued_replies (
    key text NOT NULL,
    run_id text NOT NULL,
    at double precision NOT NULL,
    request text NOT NULL
);


CREATE TABLE upgrade_fixture_bot.replicas (
    id text NOT NULL,
    seen timestamp with time zone NOT NULL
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
    masks text DEFAULT ''::text NOT NULL,
    awaits_sign_in integer DEFAULT 0 NOT NULL,
    pruned integer DEFAULT 0 NOT NULL,
    input_key text,
    withdrawn integer DEFAULT 0 NOT NULL,
    parent_id text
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


CREATE TABLE upgrade_fixture_bot.schema_compatibility (
    revision text NOT NULL,
    oldest_usable text NOT NULL
);


CREATE TABLE upgrade_fixture_bot.slack_copy_parts (
    prompt_id text NOT NULL,
    recipient text NOT NULL,
    name text NOT NULL,
    channel text NOT NULL,
    ts text,
    step integer NOT NULL,
    fallback integer NOT NULL,
    unsure integer NOT NULL,
    shown text NOT NULL
);


CREATE TABLE upgrade_fixture_bot.slack_deferred_edits (
    thread_id text NOT NULL,
    slot text NOT NULL,
    seq integer NOT NULL
);


CREATE TABLE upgrade_fixture_bot.slack_messages (
    thread_id text NOT NULL,
    slot text NOT NULL,
    ts text,
    transient integer DEFAULT 0 NOT NULL
);


CREATE TABLE upgrade_fixture_bot.slack_owed_copies (
    prompt_id text NOT NULL,
    seq integer NOT NULL,
    retry_at double precision NOT NULL
);


CREATE TABLE upgrade_fixture_bot.slack_statuses (
    thread_id text NOT NULL,
    status text DEFAULT 'processing'::text NOT NULL
);


CREATE TABLE upgrade_fixture_bot.tallies (
    subject text NOT NULL,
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
    parked text,
    fallback integer DEFAULT 0 NOT NULL,
    retry_at double precision,
    company text DEFAULT 'none'::text NOT NULL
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


INSERT INTO upgrade_fixture_bot.alembic_version VALUES ('013');


INSERT INTO upgrade_fixture_bot.inputs VALUES ('CGENERAL:1798908157.991885', 1798908158.0087345);
INSERT INTO upgrade_fixture_bot.inputs VALUES ('CGENERAL:1798908161.316821', 1798908161.345165);
INSERT INTO upgrade_fixture_bot.inputs VALUES ('CGENERAL:1798908161.718930', 1798908161.720369);
INSERT INTO upgrade_fixture_bot.inputs VALUES ('CGENERAL:1798908162.176611', 1798908162.1829872);
INSERT INTO upgrade_fixture_bot.inputs VALUES ('CGENERAL:1798908163.315318', 1798908163.3195083);


INSERT INTO upgrade_fixture_bot.leases VALUES ('drive-slack:b76ee4e09ab3f44e', '45b379c51a75', 19, false);


INSERT INTO upgrade_fixture_bot.prompts VALUES ('7e5c92a16ac5347f', 'e5b2735a4eff5e3b', '01f45bbe51d4f64df3b26dd57fb7034c7f82283afc72f52f6172303b3f92bccc', '{"dialect":"caller","kind":"approval","text":"```\nDeploy 1.4.2?\n```","work":"","work_digest":"","choices":[],"fields":[],"calls":[{"id":"deploy-1.4.2","name":"deploy","arguments":{"version":"1.4.2"},"note":"","editable":false,"takes_answer":false}],"takes_comment":true,"takes_secret":false,"may_be_approval":false,"blocks_context":false,"answer_within":null,"complaints":{},"asked_by":"","signs_off":"","ref":{}}', '59281d7a13059f2438ce52ea05550817ba2b5afccfe605559e8f4d6ffb82573d', 1798908157.4720094, 1798911757.4720094, 'open', 'ULEAD', '{"text":"","approved":true,"values":{},"calls":[]}', '', NULL, 'ULEAD', 1798908157.850304, 1798908157.716327, NULL, '', 0, 0);
INSERT INTO upgrade_fixture_bot.prompts VALUES ('ca6da926f9a95e00', 'c3d168948a415169', 'interrupt-40e2bef3-8a0e-58c0-bf6f-469a3bc9c64b@2027-01-02T16:42:41.654578Z', '{"dialect":"langgraph","kind":"approval","text":"","work":"Order 1043 is a kettle for $65.","work_digest":"937c2029fd1c2b7ce43d4d281b0c6b1affcb5c9d92062aed154ead38019dbb9f","choices":[],"fields":[],"calls":[{"id":"b2037554b761a13885163f9066ce8a90-1-0:0","name":"refund","arguments":{"order":1043,"dollars":65,"reason":"damaged in transit"},"note":"This pays money back to the customer.","editable":true,"takes_answer":false}],"takes_comment":true,"takes_secret":false,"may_be_approval":false,"blocks_context":true,"answer_within":null,"complaints":{},"asked_by":"","signs_off":"","ref":{"values":{"b2037554b761a13885163f9066ce8a90-1-0":{"action_requests":[{"name":"refund","args":{"order":1043,"dollars":65,"reason":"damaged in transit"},"description":"This pays money back to the customer."}],"review_configs":[{"action_name":"refund","allowed_decisions":["approve","edit","reject"]}]}},"actions":{"b2037554b761a13885163f9066ce8a90-1-0:0":{"interrupt":"b2037554b761a13885163f9066ce8a90-1-0","allowed":["approve","edit","reject"]}},"yes":true,"no":false}}', '1f28be32f39374072c261ffa488c948db7da40c5b0891d64bc67fda492ab8109', 1798908161.6668813, 1798911761.6668813, 'open', '', NULL, '', NULL, NULL, NULL, 1798908161.70745, NULL, '', 0, 0);
INSERT INTO upgrade_fixture_bot.prompts VALUES ('04d61ecd3d764839', '0ed45d84a0257d96', 'interrupt-6f1a4dde-5653-52d9-878f-580c2fb2ea24@2027-01-02T16:42:40.732533Z', '{"dialect":"langgraph","kind":"approval","text":"","work":"Order 1042 is a teapot for $48.","work_digest":"f59b275d0d3ab1d3d0d458bb027ad5f28ff2f3b3a36f9a0eb25241153d075331","choices":[],"fields":[],"calls":[{"id":"b3e31f1b7fbe96d8c42a45870ff9d18b-1-0:0","name":"refund","arguments":{"order":1042,"dollars":48,"reason":"damaged in transit"},"note":"This pays money back to the customer.","editable":true,"takes_answer":false}],"takes_comment":true,"takes_secret":false,"may_be_approval":false,"blocks_context":true,"answer_within":null,"complaints":{},"asked_by":"","signs_off":"","ref":{"values":{"b3e31f1b7fbe96d8c42a45870ff9d18b-1-0":{"action_requests":[{"name":"refund","args":{"order":1042,"dollars":48,"reason":"damaged in transit"},"description":"This pays money back to the customer."}],"review_configs":[{"action_name":"refund","allowed_decisions":["approve","edit","reject"]}]}},"actions":{"b3e31f1b7fbe96d8c42a45870ff9d18b-1-0:0":{"interrupt":"b3e31f1b7fbe96d8c42a45870ff9d18b-1-0","allowed":["approve","edit","reject"]}},"yes":true,"no":false}}', 'c733544e64a6b41fbacce47fb2e7f524fa9d4384345f6104fefa429d83bc843b', 1798908160.7561815, 1798911760.7561815, 'taken', 'UREQUESTER', '{"text":"","approved":true,"values":{},"calls":[]}', '', NULL, 'UREQUESTER', 1798908160.84721, 1798908160.818306, NULL, '', 0, 0);
INSERT INTO upgrade_fixture_bot.prompts VALUES ('f0ab5d9e005aa4ea', '4d1d56cda526b6ba', '1835ad41-fc44-5727-90a6-924f228bf179@2027-01-02T16:42:42.121304Z', '{"dialect":"structured","kind":"question","text":"What should the function do? Describe it in a sentence, or paste Python code with an example such as `add(1, 2) == 3`.","work":"","work_digest":"","choices":[],"fields":[],"calls":[],"takes_comment":false,"takes_secret":false,"may_be_approval":false,"blocks_context":false,"answer_within":null,"complaints":{},"asked_by":"manager","signs_off":"","ref":{"id":"1835ad41-fc44-5727-90a6-924f228bf179","schema":{"type":"object","properties":{"answer":{"type":"string"}},"required":["answer"]},"by_person":true}}', '02c1f02a3621637a09c899e0ecd65445fbb1ef5aceb97dd5b2ff16375ddcb93b', 1798908162.1346126, 1798994562.1346126, 'open', '', NULL, '', NULL, NULL, NULL, 1798908162.175834, NULL, '', 0, 0);
INSERT INTO upgrade_fixture_bot.prompts VALUES ('d5d381dfc9487e1b', '98cdcaa4fb07594a', '0bf12c69-d619-5221-9b62-664d84ace7df@2027-01-02T16:42:43.171427Z', '{"dialect":"structured","kind":"approval","text":"Your pasted code passed review as it is.\n\n```python\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nNo example covers these calls. Are the results right?\n\n- `add(2, -3)` gave -1\n- `add(3, 3)` gave 6\n- `add(0, 3)` gave 3\n- `add(13, 1)` gave 14\n- `add(2, 2)` gave 4\n\nReworks 0 · Reviews 1 · Brain rule · Calls 0 · Cost $0","work":"","work_digest":"4f53cda18c2baa0c0354bb5f9a3ecbe5ed12ab4d8e11ba873c2f11161202b945","choices":[],"fields":[],"calls":[],"takes_comment":true,"corrections":{"observations":[{"subject":"add(2, -3)","outcome":"gave -1"},{"subject":"add(3, 3)","outcome":"gave 6"},{"subject":"add(0, 3)","outcome":"gave 3"},{"subject":"add(13, 1)","outcome":"gave 14"},{"subject":"add(2, 2)","outcome":"gave 4"}],"value_word":"==","error_word":"raises","error_endings":["Error","Exception","Warning","StopIteration","SystemExit","InvalidOperation"]},"takes_secret":false,"may_be_approval":false,"blocks_context":false,"answer_within":null,"complaints":{},"asked_by":"manager","signs_off":"","ref":{"id":"0bf12c69-d619-5221-9b62-664d84ace7df","schema":{"type":"object","properties":{"approved":{"type":"boolean"},"comment":{"type":"string"}},"required":["approved"]},"by_person":true}}', '8b671afb2d62e443654b3bf33f41541ef6a23dcec2bfa0ebf4bd675a4a408ee7', 1798908163.1850278, 1798911763.1850278, 'open', '', NULL, '', NULL, NULL, NULL, 1798908163.225505, NULL, '', 0, 0);


INSERT INTO upgrade_fixture_bot.replicas VALUES ('45b379c51a75', '2027-01-02 16:42:42.910994+00');


INSERT INTO upgrade_fixture_bot.runs VALUES ('e5b2735a4eff5e3b', 'e5b2735a4eff5e3b', 'slack', 'CGENERAL', 'caller:ci', 'ci', 'en', '{"user":"caller:ci","text":"Deploy 1.4.2?","files":[],"via":"caller:ci","quote_before":"","quoted":"","quoted_until":"","typed_at":null,"replay":[]}', 1798908157.4720094, 'waiting', NULL, NULL, '7e5c92a16ac5347f', 'owed', 0, 1798909957.4720094, NULL, '', 0, 0, 'deploy-1.4.2', 0, NULL);
INSERT INTO upgrade_fixture_bot.runs VALUES ('98cdcaa4fb07594a', 'CGENERAL:1798908162.176611', 'slack', 'CGENERAL', 'UREQUESTER', 'manager', 'en', '{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","files":[],"via":"","quote_before":"","quoted":"","quoted_until":"","typed_at":1798908162.176611,"replay":[]}', 1798908162.1829872, 'waiting', '6bb9c560-2a71-4626-8d35-019896b04b70', '839ae5e8-934e-5093-9333-12ff559d4029', 'd5d381dfc9487e1b', 'done', 0, 1798909963.1850278, NULL, '', 0, 0, 'CGENERAL:1798908162.176611', 0, NULL);
INSERT INTO upgrade_fixture_bot.runs VALUES ('0ed45d84a0257d96', 'CGENERAL:1798908157.991885', 'slack', 'CGENERAL', 'UREQUESTER', 'refunds', 'en', '{"user":"UREQUESTER","text":"order 1042 arrived broken","files":[],"via":"","quote_before":"","quoted":"","quoted_until":"","typed_at":1798908157.991885,"replay":[]}', 1798908158.0087345, 'completed', 'cbdbca3d-2c96-493b-a5f2-435890fbf752', '0ffc1f03-e62f-571d-aea2-e21b0cbadabc', '04d61ecd3d764839', 'done', 0, NULL, 1798908161.253848, '', 0, 0, 'CGENERAL:1798908157.991885', 0, NULL);
INSERT INTO upgrade_fixture_bot.runs VALUES ('b76ee4e09ab3f44e', 'CGENERAL:1798908163.315318', 'slack', 'CGENERAL', 'UREQUESTER', 'manager', 'en', '{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","files":[],"via":"","quote_before":"","quoted":"","quoted_until":"","typed_at":1798908163.315318,"replay":[]}', 1798908163.3195083, 'working', '710a3e16-740e-4f57-8f26-0682bb9598da', '23fd8b9f-67cc-5463-8d00-2690e21f52ac', NULL, 'done', 0, 1798908208.3195083, NULL, '', 0, 0, 'CGENERAL:1798908163.315318', 0, NULL);
INSERT INTO upgrade_fixture_bot.runs VALUES ('c3d168948a415169', 'CGENERAL:1798908157.991885', 'slack', 'CGENERAL', 'UREQUESTER', 'refunds', 'en', '{"user":"UREQUESTER","text":"and order 1043","files":[],"via":"","quote_before":"","quoted":"","quoted_until":"1798908161.316821","typed_at":1798908161.316821,"replay":[]}', 1798908161.345165, 'waiting', 'cbdbca3d-2c96-493b-a5f2-435890fbf752', '31059590-dbe9-5456-a4ea-671f5a87520e', 'ca6da926f9a95e00', 'done', 0, 1798909961.6668813, NULL, '', 0, 0, 'CGENERAL:1798908161.316821', 0, NULL);
INSERT INTO upgrade_fixture_bot.runs VALUES ('4d1d56cda526b6ba', 'CGENERAL:1798908161.718930', 'slack', 'CGENERAL', 'UREQUESTER', 'manager', 'en', '{"user":"UREQUESTER","text":"abc","files":[],"via":"","quote_before":"","quoted":"","quoted_until":"","typed_at":1798908161.71893,"replay":[]}', 1798908161.720369, 'waiting', '04d396f9-f2d5-4b49-bf51-7a947ae5abd2', 'fdcb8cb2-5df2-5909-aa67-ace4dd48e9bd', 'f0ab5d9e005aa4ea', 'done', 0, 1798951362.1346126, NULL, '', 0, 0, 'CGENERAL:1798908161.718930', 0, NULL);


INSERT INTO upgrade_fixture_bot.schema_compatibility VALUES ('013', '001');


INSERT INTO upgrade_fixture_bot.slack_copy_parts VALUES ('7e5c92a16ac5347f', 'CRANDOM', 'card', 'CRANDOM', '1798908157.804412', 0, 0, 0, 'c002baf8a2efa8e92fde4684');


INSERT INTO upgrade_fixture_bot.slack_messages VALUES ('e5b2735a4eff5e3b', '7e5c92a16ac5347f', '1798908157.716327', 0);
INSERT INTO upgrade_fixture_bot.slack_messages VALUES ('e5b2735a4eff5e3b', 'copy:afce3002ddf1470bbf26fc34', '1798908157.804412', 0);
INSERT INTO upgrade_fixture_bot.slack_messages VALUES ('CGENERAL:1798908157.991885', '04d61ecd3d764839', '1798908160.818306', 0);
INSERT INTO upgrade_fixture_bot.slack_messages VALUES ('CGENERAL:1798908157.991885', 'ca6da926f9a95e00', '1798908161.707450', 0);
INSERT INTO upgrade_fixture_bot.slack_messages VALUES ('CGENERAL:1798908161.718930', 'f0ab5d9e005aa4ea', '1798908162.175834', 0);
INSERT INTO upgrade_fixture_bot.slack_messages VALUES ('CGENERAL:1798908162.176611', 'd5d381dfc9487e1b', '1798908163.225505', 0);


INSERT INTO upgrade_fixture_bot.tallies VALUES ('caller:ci', 1798908157.4720094, 1, 0);
INSERT INTO upgrade_fixture_bot.tallies VALUES ('UREQUESTER', 1798908158.0087345, 5, 5);


INSERT INTO upgrade_fixture_bot.threads VALUES ('e5b2735a4eff5e3b', 'slack', 'CGENERAL', '1798908157.716327', 3, 3, 0, 0, NULL, 0, NULL, 'none');
INSERT INTO upgrade_fixture_bot.threads VALUES ('CGENERAL:1798908157.991885', 'slack', 'CGENERAL', '1798908157.991885', 12, 12, 0, 0, NULL, 0, NULL, 'none');
INSERT INTO upgrade_fixture_bot.threads VALUES ('CGENERAL:1798908161.718930', 'slack', 'CGENERAL', '1798908161.718930', 2, 2, 0, 0, NULL, 0, NULL, 'none');
INSERT INTO upgrade_fixture_bot.threads VALUES ('CGENERAL:1798908162.176611', 'slack', 'CGENERAL', '1798908162.176611', 5, 5, 0, 0, NULL, 0, NULL, 'none');
INSERT INTO upgrade_fixture_bot.threads VALUES ('CGENERAL:1798908163.315318', 'slack', 'CGENERAL', '1798908163.315318', 3, 1, 0, 0, NULL, 0, NULL, 'none');


INSERT INTO upgrade_fixture_bot.timeline VALUES ('e5b2735a4eff5e3b', 1, 'e5b2735a4eff5e3b', NULL, 1798908157.4720094, 'request', '{"user":"caller:ci","text":"Deploy 1.4.2?","via":"caller:ci","agent":"ci"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('e5b2735a4eff5e3b', 2, 'e5b2735a4eff5e3b', NULL, 1798908157.4720094, 'prompt', '{"prompt":"7e5c92a16ac5347f","hash":"59281d7a13059f2438ce52ea05550817ba2b5afccfe605559e8f4d6ffb82573d","asks":"approval","again":false}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('e5b2735a4eff5e3b', 3, 'e5b2735a4eff5e3b', NULL, 1798908157.850304, 'decision', '{"prompt":"7e5c92a16ac5347f","user":"ULEAD","hash":"59281d7a13059f2438ce52ea05550817ba2b5afccfe605559e8f4d6ffb82573d","final":false,"text":"","approved":true,"values":{},"calls":[],"replay_of":""}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798908157.991885', 1, '0ed45d84a0257d96', NULL, 1798908158.0087345, 'request', '{"user":"UREQUESTER","text":"order 1042 arrived broken","via":"","agent":"refunds"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798908157.991885', 2, '0ed45d84a0257d96', '07cc97eb-d909-53b5-82bd-20b51f60f526', 1798908160.649092, 'tool', '{"by":"refunds","name":"look_up_order"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798908157.991885', 3, '0ed45d84a0257d96', NULL, 1798908160.7561815, 'prompt', '{"prompt":"04d61ecd3d764839","hash":"c733544e64a6b41fbacce47fb2e7f524fa9d4384345f6104fefa429d83bc843b","asks":"approval","again":false}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798908157.991885', 4, '0ed45d84a0257d96', NULL, 1798908160.84721, 'decision', '{"prompt":"04d61ecd3d764839","user":"UREQUESTER","hash":"c733544e64a6b41fbacce47fb2e7f524fa9d4384345f6104fefa429d83bc843b","final":true,"text":"","approved":true,"values":{},"calls":[],"replay_of":""}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798908157.991885', 5, '0ed45d84a0257d96', NULL, 1798908161.019524, 'closed', '{"prompt":"04d61ecd3d764839","state":"taken"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798908157.991885', 7, '0ed45d84a0257d96', 'b15840a4-0c3e-5c51-bc27-b87c7397cfc2', 1798908161.1549509, 'tool', '{"by":"refunds","name":"refund"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798908157.991885', 8, '0ed45d84a0257d96', NULL, 1798908161.253848, 'result', '{"text":"Refunded $48.00 for order 1042 (damaged in transit)."}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798908157.991885', 9, '0ed45d84a0257d96', NULL, 1798908161.253848, 'ended', '{"state":"completed"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798908157.991885', 10, 'c3d168948a415169', NULL, 1798908161.345165, 'request', '{"user":"UREQUESTER","text":"and order 1043","via":"","agent":"refunds"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798908157.991885', 11, 'c3d168948a415169', 'e20e171d-8adb-555b-bdf5-cdd0beeb804b', 1798908161.5997329, 'tool', '{"by":"refunds","name":"look_up_order"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798908157.991885', 12, 'c3d168948a415169', NULL, 1798908161.6668813, 'prompt', '{"prompt":"ca6da926f9a95e00","hash":"1f28be32f39374072c261ffa488c948db7da40c5b0891d64bc67fda492ab8109","asks":"approval","again":false}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798908161.718930', 1, '4d1d56cda526b6ba', NULL, 1798908161.720369, 'request', '{"user":"UREQUESTER","text":"abc","via":"","agent":"manager"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798908161.718930', 2, '4d1d56cda526b6ba', NULL, 1798908162.1346126, 'prompt', '{"prompt":"f0ab5d9e005aa4ea","hash":"02c1f02a3621637a09c899e0ecd65445fbb1ef5aceb97dd5b2ff16375ddcb93b","asks":"question","again":false}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798908162.176611', 1, '98cdcaa4fb07594a', NULL, 1798908162.1829872, 'request', '{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","via":"","agent":"manager"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798908162.176611', 2, '98cdcaa4fb07594a', '8d19390f-131f-5a25-9066-fa2616fae359', 1798908162.5330904, 'delegated', '{"by":"manager","to":"worker","skill":"implement_function"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798908162.176611', 3, '98cdcaa4fb07594a', 'bf89f25c-e905-5568-a9e8-7314c0226bd3', 1798908162.9570959, 'delegated', '{"by":"worker","to":"reviewer","skill":"review_code"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798908162.176611', 4, '98cdcaa4fb07594a', 'f55e7a09-4144-5d6c-9a3f-fe8bc28249a9', 1798908163.1276631, 'verdict', '{"by":"reviewer","round":1,"passed":true,"text":"This pass rests on your example.\nYour examples, as I read them:\n• add(2, 3) == 5","code":"def add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b","unchecked":false}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798908162.176611', 5, '98cdcaa4fb07594a', NULL, 1798908163.1850278, 'prompt', '{"prompt":"d5d381dfc9487e1b","hash":"8b671afb2d62e443654b3bf33f41541ef6a23dcec2bfa0ebf4bd675a4a408ee7","asks":"approval","again":false}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798908163.315318', 1, 'b76ee4e09ab3f44e', NULL, 1798908163.3195083, 'request', '{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","via":"","agent":"manager"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798908163.315318', 2, 'b76ee4e09ab3f44e', '2f1248eb-6501-53e3-baeb-cc0c2066f47f', 1798908163.475301, 'delegated', '{"by":"manager","to":"worker","skill":"implement_function"}');
INSERT INTO upgrade_fixture_bot.timeline VALUES ('CGENERAL:1798908163.315318', 3, 'b76ee4e09ab3f44e', '678a2c60-795a-5b8f-a997-b52673437855', 1798908163.5486298, 'delegated', '{"by":"worker","to":"reviewer","skill":"review_code"}');


ALTER TABLE ONLY upgrade_fixture_bot.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);


ALTER TABLE ONLY upgrade_fixture_bot.erasures
    ADD CONSTRAINT erasures_pkey PRIMARY KEY (at, run_id);


ALTER TABLE ONLY upgrade_fixture_bot.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (id);


ALTER TABLE ONLY upgrade_fixture_bot.inputs
    ADD CONSTRAINT inputs_pkey PRIMARY KEY (key);


ALTER TABLE ONLY upgrade_fixture_bot.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (name);


ALTER TABLE ONLY upgrade_fixture_bot.links
    ADD CONSTRAINT links_pkey PRIMARY KEY (digest);


ALTER TABLE ONLY upgrade_fixture_bot.owed_notices
    ADD CONSTRAINT owed_notices_pkey PRIMARY KEY (key);


ALTER TABLE ONLY upgrade_fixture_bot.probes
    ADD CONSTRAINT probes_pkey PRIMARY KEY (key);


ALTER TABLE ONLY upgrade_fixture_bot.prompts
    ADD CONSTRAINT prompts_pkey PRIMARY KEY (id);


ALTER TABLE ONLY upgrade_fixture_bot.queued_replies
    ADD CONSTRAINT queued_replies_pkey PRIMARY KEY (key);


ALTER TABLE ONLY upgrade_fixture_bot.replicas
    ADD CONSTRAINT replicas_pkey PRIMARY KEY (id);


ALTER TABLE ONLY upgrade_fixture_bot.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);


ALTER TABLE ONLY upgrade_fixture_bot.schedules
    ADD CONSTRAINT schedules_pkey PRIMARY KEY (id);


ALTER TABLE ONLY upgrade_fixture_bot.schema_compatibility
    ADD CONSTRAINT schema_compatibility_pkey PRIMARY KEY (revision);


ALTER TABLE ONLY upgrade_fixture_bot.slack_copy_parts
    ADD CONSTRAINT slack_copy_parts_pkey PRIMARY KEY (prompt_id, recipient, name);


ALTER TABLE ONLY upgrade_fixture_bot.slack_deferred_edits
    ADD CONSTRAINT slack_deferred_edits_pkey PRIMARY KEY (thread_id, slot);


ALTER TABLE ONLY upgrade_fixture_bot.slack_messages
    ADD CONSTRAINT slack_messages_pkey PRIMARY KEY (thread_id, slot);


ALTER TABLE ONLY upgrade_fixture_bot.slack_owed_copies
    ADD CONSTRAINT slack_owed_copies_pkey PRIMARY KEY (prompt_id);


ALTER TABLE ONLY upgrade_fixture_bot.slack_statuses
    ADD CONSTRAINT slack_statuses_pkey PRIMARY KEY (thread_id);


ALTER TABLE ONLY upgrade_fixture_bot.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (subject);


ALTER TABLE ONLY upgrade_fixture_bot.threads
    ADD CONSTRAINT threads_pkey PRIMARY KEY (id);


ALTER TABLE ONLY upgrade_fixture_bot.timeline
    ADD CONSTRAINT timeline_pkey PRIMARY KEY (thread_id, seq);


ALTER TABLE ONLY upgrade_fixture_bot.usage
    ADD CONSTRAINT usage_pkey PRIMARY KEY (day, scope, subject);


CREATE INDEX inputs_at ON upgrade_fixture_bot.inputs USING btree (at);


CREATE INDEX ix_files_run_id ON upgrade_fixture_bot.files USING btree (run_id);


CREATE INDEX ix_queued_replies_run_id ON upgrade_fixture_bot.queued_replies USING btree (run_id);


CREATE INDEX ix_schedules_due ON upgrade_fixture_bot.schedules USING btree (due);


CREATE INDEX ix_schedules_owner ON upgrade_fixture_bot.schedules USING btree (owner);


CREATE INDEX ix_slack_copy_parts_ts ON upgrade_fixture_bot.slack_copy_parts USING btree (ts);


CREATE INDEX links_expires ON upgrade_fixture_bot.links USING btree (expires);


CREATE INDEX owed_notices_at ON upgrade_fixture_bot.owed_notices USING btree (at);


CREATE INDEX prompts_run ON upgrade_fixture_bot.prompts USING btree (run_id);


CREATE INDEX runs_busy ON upgrade_fixture_bot.runs USING btree (id) WHERE ((state = 'working'::text) OR (cancel_owed = 1));


CREATE INDEX runs_created ON upgrade_fixture_bot.runs USING btree (created);


CREATE INDEX runs_due ON upgrade_fixture_bot.runs USING btree (due) WHERE (due IS NOT NULL);


CREATE INDEX runs_open ON upgrade_fixture_bot.runs USING btree (requester, created) WHERE (ended IS NULL);


CREATE INDEX runs_open_children ON upgrade_fixture_bot.runs USING btree (agent) WHERE ((parent_id IS NOT NULL) AND (ended IS NULL));


CREATE INDEX runs_pruned ON upgrade_fixture_bot.runs USING btree (ended) WHERE ((ended IS NOT NULL) AND (pruned = 1));


CREATE INDEX runs_requester ON upgrade_fixture_bot.runs USING btree (requester, created);


CREATE INDEX runs_signing_in ON upgrade_fixture_bot.runs USING btree (id) WHERE (awaits_sign_in = 1);


CREATE INDEX runs_thread ON upgrade_fixture_bot.runs USING btree (thread_id, requester, created);


CREATE INDEX runs_unpruned ON upgrade_fixture_bot.runs USING btree (ended) WHERE ((ended IS NOT NULL) AND (pruned = 0));


CREATE INDEX runs_waiting ON upgrade_fixture_bot.runs USING btree (agent, due) WHERE (state = 'waiting'::text);


CREATE INDEX runs_waiting_for ON upgrade_fixture_bot.runs USING btree (requester, due) WHERE (state = 'waiting'::text);


CREATE INDEX runs_waiting_in ON upgrade_fixture_bot.runs USING btree (channel, due) WHERE (state = 'waiting'::text);


CREATE INDEX slack_messages_transient ON upgrade_fixture_bot.slack_messages USING btree (thread_id) WHERE (transient = 1);


CREATE INDEX threads_behind ON upgrade_fixture_bot.threads USING btree (console, parked) WHERE (flushed < head);


CREATE INDEX threads_opened ON upgrade_fixture_bot.threads USING btree (channel, root) WHERE (id <> ((channel || ':'::text) || root));


CREATE INDEX timeline_at ON upgrade_fixture_bot.timeline USING btree (at, thread_id, seq);


CREATE UNIQUE INDEX timeline_once ON upgrade_fixture_bot.timeline USING btree (run_id, key) WHERE (key IS NOT NULL);


