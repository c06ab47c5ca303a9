BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('004');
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
);
INSERT INTO "inputs" VALUES('CGENERAL:1798867114.089931',1.79886711410039591791e+09,NULL,NULL);
INSERT INTO "inputs" VALUES('CGENERAL:1798867115.547191',1.79886711554818630215e+09,NULL,NULL);
INSERT INTO "inputs" VALUES('CGENERAL:1798867115.986015',1798867115.98711,NULL,NULL);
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
INSERT INTO "posts" VALUES('CGENERAL:1798867114.089931','f0903cd45340d63f','1798867115.546510');
INSERT INTO "posts" VALUES('CGENERAL:1798867115.547191','6dc232781c3f8bb5','1798867115.979079');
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
INSERT INTO "prompts" VALUES('f0903cd45340d63f','ba622ba3196587e9','72f2b7bd-76b3-5fd2-a1e0-e751d6b3b218@2027-01-02T05:18:35.519976Z','{"dialect":"structured","kind":"question","text":"What should the function do? Describe it in a sentence, or paste Python code with an example such as `add(1, 2) == 3`.","choices":[],"fields":[],"takes_comment":false,"complaints":{},"asked_by":"manager","ref":{"id":"72f2b7bd-76b3-5fd2-a1e0-e751d6b3b218","schema":{"required":["answer"],"type":"object","properties":{"answer":{"type":"string"}}},"by_person":true}}','7d0d5c115649a1da383b96ec434271cc4188cb133bbf6fdf038e39c8f576a2c7',1.79886711552387547493e+09,1.79895351552387547499e+09,'open',0,'',NULL,'',NULL,NULL,NULL);
INSERT INTO "prompts" VALUES('6dc232781c3f8bb5','6d1f5d4e49ff0e91','d0b5c9e1-9a87-518f-b66f-d0b3b5ee1773@2027-01-02T05:18:35.974968Z','{"dialect":"structured","kind":"approval","text":"Your pasted code passed review as it is.\n\n```python\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nReworks 0 · Reviews 1 · Brain rule · Calls 0 · Cost $0","choices":[],"fields":[],"takes_comment":true,"complaints":{},"asked_by":"manager","ref":{"id":"d0b5c9e1-9a87-518f-b66f-d0b3b5ee1773","schema":{"required":["approved"],"type":"object","properties":{"comment":{"type":"string"},"approved":{"type":"boolean"}}},"by_person":true}}','69ba4b153595045191cd474aee612cbee2b6d99b6a3074a9896002567d0e9be1',1.79886711597605109219e+09,1.79887071597605109219e+09,'open',0,'',NULL,'',NULL,NULL,NULL);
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
INSERT INTO "runs" VALUES('ba622ba3196587e9','CGENERAL:1798867114.089931','slack','CGENERAL','UREQUESTER','manager','en','{"user":"UREQUESTER","text":"abc","files":[],"via":"","quote_before":"","quoted":""}',1.79886711410039591791e+09,'waiting','54f4945c-5903-45f5-8104-5e9129f8c631','27a8b17b-50a0-5e2a-ac1f-821d62344e89','f0903cd45340d63f','done',0,1.79891031552387547489e+09,NULL,'');
INSERT INTO "runs" VALUES('6d1f5d4e49ff0e91','CGENERAL:1798867115.547191','slack','CGENERAL','UREQUESTER','manager','en','{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","files":[],"via":"","quote_before":"","quoted":""}',1.79886711554818630215e+09,'waiting','4671f5f2-5820-40a1-b584-cd47bfef685d','62dc7354-00ab-5a9e-b7e5-f7a0c67ed204','6dc232781c3f8bb5','done',0,1.79886891597605109213e+09,NULL,'');
INSERT INTO "runs" VALUES('2a77304f23eca551','CGENERAL:1798867115.986015','slack','CGENERAL','UREQUESTER','manager','en','{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","files":[],"via":"","quote_before":"","quoted":""}',1798867115.98711,'working','ca5d925a-c425-451b-8ca9-87dc0e86abfc','a5d05399-5eec-5134-aeb3-f2a5ae3793f5',NULL,'done',0,1798867160.98711,NULL,'');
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
INSERT INTO "tallies" VALUES('UREQUESTER',1.79886711410039591791e+09,3,3);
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
);
INSERT INTO "threads" VALUES('CGENERAL:1798867114.089931','slack','CGENERAL','1798867114.089931',2,2,0,0,NULL);
INSERT INTO "threads" VALUES('CGENERAL:1798867115.547191','slack','CGENERAL','1798867115.547191',5,5,0,0,NULL);
INSERT INTO "threads" VALUES('CGENERAL:1798867115.986015','slack','CGENERAL','1798867115.986015',3,0,0,0,NULL);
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
INSERT INTO "timeline" VALUES('CGENERAL:1798867114.089931',1,'ba622ba3196587e9',NULL,1.79886711410039591791e+09,'request','{"user": "UREQUESTER", "text": "abc", "via": "", "agent": "manager"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798867114.089931',2,'ba622ba3196587e9',NULL,1.79886711552387547493e+09,'prompt','{"prompt": "f0903cd45340d63f", "hash": "7d0d5c115649a1da383b96ec434271cc4188cb133bbf6fdf038e39c8f576a2c7", "asks": "question"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798867115.547191',1,'6d1f5d4e49ff0e91',NULL,1.79886711554818630215e+09,'request','{"user": "UREQUESTER", "text": "review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5", "via": "", "agent": "manager"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798867115.547191',2,'6d1f5d4e49ff0e91','6cbb175d-d864-5849-9180-43e308f7be44',1.79886711557516574861e+09,'delegated','{"by": "manager", "to": "worker", "skill": "implement_function"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798867115.547191',3,'6d1f5d4e49ff0e91','9399085c-0d20-51c6-9aa6-b60dde539385',1.7988671156381735802e+09,'delegated','{"by": "worker", "to": "reviewer", "skill": "review_code"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798867115.547191',4,'6d1f5d4e49ff0e91','1974aed9-7dd2-506d-89cd-1911fbeae64b',1.79886711596545791624e+09,'verdict','{"by": "reviewer", "round": 1, "passed": true, "text": "This pass rests on your example.", "code": "def add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798867115.547191',5,'6d1f5d4e49ff0e91',NULL,1.79886711597605109219e+09,'prompt','{"prompt": "6dc232781c3f8bb5", "hash": "69ba4b153595045191cd474aee612cbee2b6d99b6a3074a9896002567d0e9be1", "asks": "approval"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798867115.986015',1,'2a77304f23eca551',NULL,1798867115.98711,'request','{"user": "UREQUESTER", "text": "review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5", "via": "", "agent": "manager"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798867115.986015',2,'2a77304f23eca551','42c18417-b49b-5d66-adb5-143f6b063e3f',1.79886711600361609455e+09,'delegated','{"by": "manager", "to": "worker", "skill": "implement_function"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798867115.986015',3,'2a77304f23eca551','626b7958-2c08-5b9e-91fe-3ad9be17cf91',1.79886711601524376864e+09,'delegated','{"by": "worker", "to": "reviewer", "skill": "review_code"}');
CREATE TABLE usage (
	day TEXT NOT NULL, 
	scope TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	calls DOUBLE NOT NULL, 
	tokens DOUBLE NOT NULL, 
	cost DOUBLE NOT NULL, 
	PRIMARY KEY (day, scope, subject)
);
CREATE INDEX threads_place ON threads (channel, root);
CREATE INDEX threads_behind ON threads (console) WHERE flushed < head;
CREATE INDEX inputs_queued ON inputs (queued_for) WHERE queued_for IS NOT NULL;
CREATE INDEX runs_thread ON runs (thread_id);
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
COMMIT;
