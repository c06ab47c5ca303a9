BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('005');
CREATE TABLE files (
	id TEXT NOT NULL, 
	run_id TEXT NOT NULL, 
	content BLOB NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE inputs (
	"key" TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	queued_for TEXT, 
	request TEXT, 
	PRIMARY KEY ("key")
)
 WITHOUT ROWID

;
INSERT INTO "inputs" VALUES('CGENERAL:1798871553.983480',1.79887155399240398403e+09,NULL,NULL);
INSERT INTO "inputs" VALUES('CGENERAL:1798871554.983276',1.79887155498471426962e+09,NULL,NULL);
INSERT INTO "inputs" VALUES('CGENERAL:1798871555.382502',1.79887155538336944576e+09,NULL,NULL);
CREATE TABLE links (
	digest TEXT NOT NULL, 
	console TEXT NOT NULL, 
	attachment TEXT NOT NULL, 
	expires DOUBLE NOT NULL, 
	PRIMARY KEY (digest)
);
CREATE TABLE posts (
	thread_id TEXT NOT NULL, 
	slot TEXT NOT NULL, 
	ts TEXT NOT NULL, 
	PRIMARY KEY (thread_id, slot)
);
INSERT INTO "posts" VALUES('CGENERAL:1798871553.983480','fcfd50cc148b466f','1798871554.982502');
INSERT INTO "posts" VALUES('CGENERAL:1798871554.983276','ca85cc3f23a3c7a4','1798871555.376620');
CREATE TABLE prompts (
	id TEXT NOT NULL, 
	run_id TEXT NOT NULL, 
	pause TEXT NOT NULL, 
	prompt TEXT NOT NULL, 
	hash TEXT NOT NULL, 
	opened DOUBLE NOT NULL, 
	deadline DOUBLE NOT NULL, 
	state TEXT NOT NULL, 
	stage INTEGER NOT NULL, 
	signers TEXT NOT NULL, 
	answer TEXT, 
	cursor TEXT NOT NULL, 
	reply TEXT, 
	decided_by TEXT, 
	decided_at DOUBLE, 
	PRIMARY KEY (id)
);
INSERT INTO "prompts" VALUES('fcfd50cc148b466f','01624c444aa2c0ce','bac7b3bc-7971-50be-9feb-aed857080565@2027-01-02T06:32:34.973893Z','{"dialect":"structured","kind":"question","text":"What should the function do? Describe it in a sentence, or paste Python code with an example such as `add(1, 2) == 3`.","choices":[],"fields":[],"takes_comment":false,"complaints":{},"asked_by":"manager","ref":{"id":"bac7b3bc-7971-50be-9feb-aed857080565","schema":{"type":"object","properties":{"answer":{"type":"string"}},"required":["answer"]},"by_person":true}}','92bae6c2c40e94a2327b06e99996a38d75c1a155c41f25c1ae1e344684830d3a',1.79887155497520875935e+09,1.79895795497520875928e+09,'open',0,'',NULL,'',NULL,NULL,NULL);
INSERT INTO "prompts" VALUES('ca85cc3f23a3c7a4','df2856465e0c603e','6db9b2fa-eeef-542b-9f0f-853e21abc0e7@2027-01-02T06:32:35.373443Z','{"dialect":"structured","kind":"approval","text":"Your pasted code passed review as it is.\n\n```python\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nReworks 0 · Reviews 1 · Brain rule · Calls 0 · Cost $0","choices":[],"fields":[],"takes_comment":true,"complaints":{},"asked_by":"manager","ref":{"id":"6db9b2fa-eeef-542b-9f0f-853e21abc0e7","schema":{"type":"object","properties":{"approved":{"type":"boolean"},"comment":{"type":"string"}},"required":["approved"]},"by_person":true}}','fd9248e7724f9b9cbbac531159d9495d0dd48d0039f79a47c8916dbb575217c8',1.79887155537415456768e+09,1.79887515537415456764e+09,'open',0,'',NULL,'',NULL,NULL,NULL);
CREATE TABLE runs (
	id TEXT NOT NULL, 
	thread_id TEXT NOT NULL, 
	console TEXT NOT NULL, 
	channel TEXT NOT NULL, 
	requester TEXT NOT NULL, 
	agent TEXT NOT NULL, 
	language TEXT NOT NULL, 
	request TEXT NOT NULL, 
	created DOUBLE NOT NULL, 
	state TEXT NOT NULL, 
	context_id TEXT, 
	task_id TEXT, 
	prompt_id TEXT, 
	delivery TEXT NOT NULL, 
	cancel_owed INTEGER NOT NULL, 
	due DOUBLE, 
	ended DOUBLE, masks TEXT DEFAULT '' NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "runs" VALUES('01624c444aa2c0ce','CGENERAL:1798871553.983480','slack','CGENERAL','UREQUESTER','manager','en','{"user":"UREQUESTER","text":"abc","files":[],"via":"","quote_before":"","quoted":""}',1.79887155399240398403e+09,'waiting','7e9a840d-145e-4758-8bf5-28a0eb77dc5c','30da6c10-7e40-5668-aeb6-83e63cbc4665','fcfd50cc148b466f','done',0,1.79891475497520875927e+09,NULL,'');
INSERT INTO "runs" VALUES('df2856465e0c603e','CGENERAL:1798871554.983276','slack','CGENERAL','UREQUESTER','manager','en','{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","files":[],"via":"","quote_before":"","quoted":""}',1.79887155498471426962e+09,'waiting','0d4a56ac-7ac0-4365-9e87-fd7e2e8e490b','75b83a8e-970f-50e7-9606-43d06f306af1','ca85cc3f23a3c7a4','done',0,1.79887335537415456775e+09,NULL,'');
INSERT INTO "runs" VALUES('e8376980f1072dc1','CGENERAL:1798871555.382502','slack','CGENERAL','UREQUESTER','manager','en','{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","files":[],"via":"","quote_before":"","quoted":""}',1.79887155538336944576e+09,'working','378ac10e-2c71-48eb-9b45-f692bfc5a911','fa7fd5e7-bf96-5df6-a375-b62967633f83',NULL,'done',0,1.79887160038336944584e+09,NULL,'');
CREATE TABLE schedules (
	id TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	console TEXT NOT NULL, 
	channel TEXT NOT NULL, 
	request TEXT NOT NULL, 
	language TEXT NOT NULL, 
	words TEXT NOT NULL, 
	rule TEXT NOT NULL, 
	zone TEXT NOT NULL, 
	created DOUBLE NOT NULL, 
	due DOUBLE NOT NULL, 
	refusal TEXT, 
	PRIMARY KEY (id)
);
CREATE TABLE tallies (
	person TEXT NOT NULL, 
	since DOUBLE NOT NULL, 
	requests INTEGER NOT NULL, 
	open_at_most INTEGER NOT NULL, 
	PRIMARY KEY (person)
);
INSERT INTO "tallies" VALUES('UREQUESTER',1.79887155399240398403e+09,3,3);
CREATE TABLE threads (
	id TEXT NOT NULL, 
	console TEXT NOT NULL, 
	channel TEXT NOT NULL, 
	root TEXT, 
	head INTEGER DEFAULT '0' NOT NULL, 
	flushed INTEGER DEFAULT '0' NOT NULL, 
	step INTEGER DEFAULT '0' NOT NULL, 
	unsure INTEGER DEFAULT '0' NOT NULL, 
	parked TEXT, 
	PRIMARY KEY (id)
)
 WITHOUT ROWID

;
INSERT INTO "threads" VALUES('CGENERAL:1798871553.983480','slack','CGENERAL','1798871553.983480',2,2,0,0,NULL);
INSERT INTO "threads" VALUES('CGENERAL:1798871554.983276','slack','CGENERAL','1798871554.983276',5,5,0,0,NULL);
INSERT INTO "threads" VALUES('CGENERAL:1798871555.382502','slack','CGENERAL','1798871555.382502',3,0,0,0,NULL);
CREATE TABLE timeline (
	thread_id TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	run_id TEXT NOT NULL, 
	"key" TEXT, 
	at DOUBLE NOT NULL, 
	kind TEXT NOT NULL, 
	data TEXT NOT NULL, 
	PRIMARY KEY (thread_id, seq)
);
INSERT INTO "timeline" VALUES('CGENERAL:1798871553.983480',1,'01624c444aa2c0ce',NULL,1.79887155399240398403e+09,'request','{"user":"UREQUESTER","text":"abc","via":"","agent":"manager"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798871553.983480',2,'01624c444aa2c0ce',NULL,1.79887155497520875935e+09,'prompt','{"prompt":"fcfd50cc148b466f","hash":"92bae6c2c40e94a2327b06e99996a38d75c1a155c41f25c1ae1e344684830d3a","asks":"question"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798871554.983276',1,'df2856465e0c603e',NULL,1.79887155498471426962e+09,'request','{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","via":"","agent":"manager"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798871554.983276',2,'df2856465e0c603e','5d80ddfc-4067-5acb-bd04-17b9b058df05',1.79887155501854872699e+09,'delegated','{"by":"manager","to":"worker","skill":"implement_function"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798871554.983276',3,'df2856465e0c603e','d6117321-df4c-53f1-a204-af478e5a98ad',1.79887155504511046409e+09,'delegated','{"by":"worker","to":"reviewer","skill":"review_code"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798871554.983276',4,'df2856465e0c603e','1bba901c-e773-5e6f-ac08-0b3bac66809c',1.79887155537030792237e+09,'verdict','{"by":"reviewer","round":1,"passed":true,"text":"This pass rests on your example.","code":"def add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798871554.983276',5,'df2856465e0c603e',NULL,1.79887155537415456768e+09,'prompt','{"prompt":"ca85cc3f23a3c7a4","hash":"fd9248e7724f9b9cbbac531159d9495d0dd48d0039f79a47c8916dbb575217c8","asks":"approval"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798871555.382502',1,'e8376980f1072dc1',NULL,1.79887155538336944576e+09,'request','{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","via":"","agent":"manager"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798871555.382502',2,'e8376980f1072dc1','36582722-8a89-56b8-9609-ab436ee37e28',1.79887155539333105092e+09,'delegated','{"by":"manager","to":"worker","skill":"implement_function"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798871555.382502',3,'e8376980f1072dc1','4c099352-ffb5-5dae-aa40-e8a4babf7cba',1.79887155540009260174e+09,'delegated','{"by":"worker","to":"reviewer","skill":"review_code"}');
CREATE TABLE usage (
	day TEXT NOT NULL, 
	scope TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	calls DOUBLE NOT NULL, 
	tokens DOUBLE NOT NULL, 
	cost DOUBLE NOT NULL, 
	PRIMARY KEY (day, scope, subject)
);
CREATE INDEX threads_opened ON threads (channel, root) WHERE id <> channel || ':' || root;
CREATE INDEX inputs_queued ON inputs (queued_for) WHERE queued_for IS NOT NULL;
CREATE INDEX runs_created ON runs (created);
CREATE INDEX runs_requester ON runs (requester, created);
CREATE INDEX runs_open ON runs (requester, created) WHERE ended IS NULL;
CREATE INDEX runs_waiting ON runs (agent, due) WHERE state = 'waiting';
CREATE INDEX runs_waiting_in ON runs (channel, due) WHERE state = 'waiting';
CREATE INDEX runs_waiting_for ON runs (requester, due) WHERE state = 'waiting';
CREATE INDEX runs_due ON runs (due) WHERE due IS NOT NULL;
CREATE INDEX runs_busy ON runs (id) WHERE state = 'working' OR cancel_owed = 1;
CREATE UNIQUE INDEX timeline_once ON timeline (run_id, key) WHERE key IS NOT NULL;
CREATE INDEX prompts_run ON prompts (run_id);
CREATE INDEX ix_files_run_id ON files (run_id);
CREATE INDEX timeline_at ON timeline (at, thread_id, seq);
CREATE INDEX ix_schedules_owner ON schedules (owner);
CREATE INDEX ix_schedules_due ON schedules (due);
CREATE INDEX runs_unpruned ON runs (ended) WHERE ended IS NOT NULL AND coalesce(task_id, id) <> '';
CREATE INDEX inputs_at ON inputs (at);
CREATE INDEX links_expires ON links (expires);
CREATE INDEX posts_live ON posts (thread_id) WHERE slot LIKE 'live:%';
CREATE INDEX posts_stale ON posts (thread_id) WHERE slot LIKE 'stale:%';
CREATE INDEX runs_thread ON runs (thread_id, requester, created);
CREATE INDEX threads_behind ON threads (console, parked) WHERE flushed < head;
COMMIT;
