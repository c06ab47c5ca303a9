BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('003');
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
INSERT INTO "inputs" VALUES('CGENERAL:1798866456.343697',1.7988664563579175472e+09,NULL,NULL);
INSERT INTO "inputs" VALUES('CGENERAL:1798866459.729792',1.7988664597327153683e+09,NULL,NULL);
INSERT INTO "inputs" VALUES('CGENERAL:1798866460.925003',1.79886646093046474455e+09,NULL,NULL);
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
INSERT INTO "posts" VALUES('CGENERAL:1798866456.343697','33597618bfa158b0','1798866459.729107');
INSERT INTO "posts" VALUES('CGENERAL:1798866459.729792','57e7b25451ebb36f','1798866460.890374');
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
INSERT INTO "prompts" VALUES('33597618bfa158b0','bbe7d7f6b59afda2','e965a686-c63f-5e15-9a82-946ae6383977@2027-01-02T05:07:39.697140Z','{"dialect":"structured","kind":"question","text":"What should the function do? Describe it in a sentence, or paste Python code with an example such as `add(1, 2) == 3`.","choices":[],"fields":[],"takes_comment":false,"complaints":{},"asked_by":"manager","ref":{"id":"e965a686-c63f-5e15-9a82-946ae6383977","schema":{"properties":{"answer":{"type":"string"}},"required":["answer"],"type":"object"},"by_person":true}}','135a550f202c57e2a46dc86746b3f1204410206d264b45b2fd15ce46c2faf966',1798866459.69981,1798952859.69981,'open',0,'',NULL,'',NULL,NULL,NULL);
INSERT INTO "prompts" VALUES('57e7b25451ebb36f','116f1acb8f4e87a3','b6ed0215-0cb0-5b83-9160-567f67768ef1@2027-01-02T05:07:40.882030Z','{"dialect":"structured","kind":"approval","text":"Your pasted code passed review as it is.\n\n```python\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nReworks 0 · Reviews 1 · Brain rule · Calls 0 · Cost $0","choices":[],"fields":[],"takes_comment":true,"complaints":{},"asked_by":"manager","ref":{"id":"b6ed0215-0cb0-5b83-9160-567f67768ef1","schema":{"properties":{"comment":{"type":"string"},"approved":{"type":"boolean"}},"required":["approved"],"type":"object"},"by_person":true}}','a96518ff4c6fa0231f73f843f276c2cf2b936539836abce63bd0b6faf48e4592',1.79886646088499259953e+09,1.79887006088499259949e+09,'open',0,'',NULL,'',NULL,NULL,NULL);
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
	ended DOUBLE, 
	PRIMARY KEY (id)
);
INSERT INTO "runs" VALUES('bbe7d7f6b59afda2','CGENERAL:1798866456.343697','slack','CGENERAL','UREQUESTER','manager','en','{"user":"UREQUESTER","text":"abc","files":[],"via":"","quote_before":"","quoted":""}',1.7988664563579175472e+09,'waiting','61f271ef-b687-4e4b-a543-08c6a22e6282','022f39e8-6779-5acb-9fcd-46b01253d748','33597618bfa158b0','done',0,1798909659.69981,NULL);
INSERT INTO "runs" VALUES('116f1acb8f4e87a3','CGENERAL:1798866459.729792','slack','CGENERAL','UREQUESTER','manager','en','{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","files":[],"via":"","quote_before":"","quoted":""}',1.7988664597327153683e+09,'waiting','ed99fdac-fbe9-47f6-b1c4-b18a7d6558e3','fee8193d-b4fb-5cdd-8937-719f410a9ca8','57e7b25451ebb36f','done',0,1.79886826088499259942e+09,NULL);
INSERT INTO "runs" VALUES('49f0b8ec696a3ac7','CGENERAL:1798866460.925003','slack','CGENERAL','UREQUESTER','manager','en','{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","files":[],"via":"","quote_before":"","quoted":""}',1.79886646093046474455e+09,'working','3d989a43-9bed-4b2b-8df2-10e86e3ef541','2aeecc53-e598-532e-91f5-af3871e61cfc',NULL,'done',0,1.79886650593046474458e+09,NULL);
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
INSERT INTO "tallies" VALUES('UREQUESTER',1.7988664563579175472e+09,3,3);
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
INSERT INTO "threads" VALUES('CGENERAL:1798866456.343697','slack','CGENERAL','1798866456.343697',2,2,0,0,NULL);
INSERT INTO "threads" VALUES('CGENERAL:1798866459.729792','slack','CGENERAL','1798866459.729792',5,5,0,0,NULL);
INSERT INTO "threads" VALUES('CGENERAL:1798866460.925003','slack','CGENERAL','1798866460.925003',3,0,0,0,NULL);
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
INSERT INTO "timeline" VALUES('CGENERAL:1798866456.343697',1,'bbe7d7f6b59afda2',NULL,1.7988664563579175472e+09,'request','{"user": "UREQUESTER", "text": "abc", "via": "", "agent": "manager"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798866456.343697',2,'bbe7d7f6b59afda2',NULL,1798866459.69981,'prompt','{"prompt": "33597618bfa158b0", "hash": "135a550f202c57e2a46dc86746b3f1204410206d264b45b2fd15ce46c2faf966", "asks": "question"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798866459.729792',1,'116f1acb8f4e87a3',NULL,1.7988664597327153683e+09,'request','{"user": "UREQUESTER", "text": "review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5", "via": "", "agent": "manager"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798866459.729792',2,'116f1acb8f4e87a3','3938b69b-d04f-53ab-8d25-35383d59e1b4',1.79886645976948285102e+09,'delegated','{"by": "manager", "to": "worker", "skill": "implement_function"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798866459.729792',3,'116f1acb8f4e87a3','124da6e0-5937-526e-8bf2-7df109c5f14f',1.79886645997430205342e+09,'delegated','{"by": "worker", "to": "reviewer", "skill": "review_code"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798866459.729792',4,'116f1acb8f4e87a3','70a480cf-09ea-59b7-97e4-410216b4e04e',1.79886646086592936512e+09,'verdict','{"by": "reviewer", "round": 1, "passed": true, "text": "This pass rests on your example.", "code": "def add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798866459.729792',5,'116f1acb8f4e87a3',NULL,1.79886646088499259953e+09,'prompt','{"prompt": "57e7b25451ebb36f", "hash": "a96518ff4c6fa0231f73f843f276c2cf2b936539836abce63bd0b6faf48e4592", "asks": "approval"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798866460.925003',1,'49f0b8ec696a3ac7',NULL,1.79886646093046474455e+09,'request','{"user": "UREQUESTER", "text": "review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5", "via": "", "agent": "manager"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798866460.925003',2,'49f0b8ec696a3ac7','33596064-b7a4-55b9-b002-21840cde2151',1.79886646096247887613e+09,'delegated','{"by": "manager", "to": "worker", "skill": "implement_function"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798866460.925003',3,'49f0b8ec696a3ac7','f7ca76bc-1eb8-5b9b-bf6b-08bdaf337571',1.79886646098439526562e+09,'delegated','{"by": "worker", "to": "reviewer", "skill": "review_code"}');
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
