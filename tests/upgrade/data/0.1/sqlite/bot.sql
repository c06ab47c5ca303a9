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
)
 WITHOUT ROWID

;
INSERT INTO "inputs" VALUES('CGENERAL:1798869423.578590',1.79886942359227800371e+09,NULL,NULL);
INSERT INTO "inputs" VALUES('CGENERAL:1798869424.803987',1.7988694248063676357e+09,NULL,NULL);
INSERT INTO "inputs" VALUES('CGENERAL:1798869425.049320',1.79886942505034685135e+09,NULL,NULL);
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
INSERT INTO "posts" VALUES('CGENERAL:1798869423.578590','e564731614389608','1798869424.803200');
INSERT INTO "posts" VALUES('CGENERAL:1798869424.803987','3186474539edd531','1798869425.043177');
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
INSERT INTO "prompts" VALUES('e564731614389608','fd351c7439c1aa7c','7787c258-90f7-54c2-9f04-16e36513b851@2027-01-02T05:57:04.794182Z','{"dialect":"structured","kind":"question","text":"What should the function do? Describe it in a sentence, or paste Python code with an example such as `add(1, 2) == 3`.","choices":[],"fields":[],"takes_comment":false,"complaints":{},"asked_by":"manager","ref":{"id":"7787c258-90f7-54c2-9f04-16e36513b851","schema":{"type":"object","properties":{"answer":{"type":"string"}},"required":["answer"]},"by_person":true}}','43cb82d39d981de660cafb1d0fc8d196dba70ab75f1ec813a19ca42223aa8bfa',1.79886942479520630829e+09,1.79895582479520630835e+09,'open',0,'',NULL,'',NULL,NULL,NULL);
INSERT INTO "prompts" VALUES('3186474539edd531','0c30988c25eff55e','2b822058-7ef0-5511-ad37-03f6b7a488f1@2027-01-02T05:57:05.039144Z','{"dialect":"structured","kind":"approval","text":"Your pasted code passed review as it is.\n\n```python\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nReworks 0 · Reviews 1 · Brain rule · Calls 0 · Cost $0","choices":[],"fields":[],"takes_comment":true,"complaints":{},"asked_by":"manager","ref":{"id":"2b822058-7ef0-5511-ad37-03f6b7a488f1","schema":{"type":"object","properties":{"approved":{"type":"boolean"},"comment":{"type":"string"}},"required":["approved"]},"by_person":true}}','1b1b0d53c5ad6f9a786eda45dc372faca5b011b84bdf9fe33e2179443301f4cf',1.79886942503991365425e+09,1.79887302503991365438e+09,'open',0,'',NULL,'',NULL,NULL,NULL);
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
INSERT INTO "runs" VALUES('fd351c7439c1aa7c','CGENERAL:1798869423.578590','slack','CGENERAL','UREQUESTER','manager','en','{"user":"UREQUESTER","text":"abc","files":[],"via":"","quote_before":"","quoted":""}',1.79886942359227800371e+09,'waiting','1d47ee1a-bbd6-49d0-9b9d-ba2db53d5bf8','847a7e03-7c59-5a21-b0c5-245edee215b7','e564731614389608','done',0,1.79891262479520630838e+09,NULL,'');
INSERT INTO "runs" VALUES('0c30988c25eff55e','CGENERAL:1798869424.803987','slack','CGENERAL','UREQUESTER','manager','en','{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","files":[],"via":"","quote_before":"","quoted":""}',1.7988694248063676357e+09,'waiting','93c35859-50ec-4b7a-8d96-6461fb68640d','d139253c-1043-5d84-b9d6-acb07023c54d','3186474539edd531','done',0,1.79887122503991365432e+09,NULL,'');
INSERT INTO "runs" VALUES('33f35429eb1c7e46','CGENERAL:1798869425.049320','slack','CGENERAL','UREQUESTER','manager','en','{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","files":[],"via":"","quote_before":"","quoted":""}',1.79886942505034685135e+09,'working','6d19d023-0e6c-4fbd-8b95-de9c55621a01','3f80f0f1-9d59-5cbb-a1cd-0a40db417a72',NULL,'done',0,1.79886947005034685139e+09,NULL,'');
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
INSERT INTO "tallies" VALUES('UREQUESTER',1.79886942359227800371e+09,3,3);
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
INSERT INTO "threads" VALUES('CGENERAL:1798869423.578590','slack','CGENERAL','1798869423.578590',2,2,0,0,NULL);
INSERT INTO "threads" VALUES('CGENERAL:1798869424.803987','slack','CGENERAL','1798869424.803987',5,5,0,0,NULL);
INSERT INTO "threads" VALUES('CGENERAL:1798869425.049320','slack','CGENERAL','1798869425.049320',3,0,0,0,NULL);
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
INSERT INTO "timeline" VALUES('CGENERAL:1798869423.578590',1,'fd351c7439c1aa7c',NULL,1.79886942359227800371e+09,'request','{"user":"UREQUESTER","text":"abc","via":"","agent":"manager"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798869423.578590',2,'fd351c7439c1aa7c',NULL,1.79886942479520630829e+09,'prompt','{"prompt":"e564731614389608","hash":"43cb82d39d981de660cafb1d0fc8d196dba70ab75f1ec813a19ca42223aa8bfa","asks":"question"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798869424.803987',1,'0c30988c25eff55e',NULL,1.7988694248063676357e+09,'request','{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","via":"","agent":"manager"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798869424.803987',2,'0c30988c25eff55e','37c00180-23ff-5514-b2a0-029d80f864d5',1.79886942483858609199e+09,'delegated','{"by":"manager","to":"worker","skill":"implement_function"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798869424.803987',3,'0c30988c25eff55e','2b6400e7-5c6d-5257-bdf4-05ae5268eb77',1.79886942487039709097e+09,'delegated','{"by":"worker","to":"reviewer","skill":"review_code"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798869424.803987',4,'0c30988c25eff55e','e52c47e4-ae34-5db0-ad3b-2e891729b01c',1.79886942503291082377e+09,'verdict','{"by":"reviewer","round":1,"passed":true,"text":"This pass rests on your example.","code":"def add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798869424.803987',5,'0c30988c25eff55e',NULL,1.79886942503991365425e+09,'prompt','{"prompt":"3186474539edd531","hash":"1b1b0d53c5ad6f9a786eda45dc372faca5b011b84bdf9fe33e2179443301f4cf","asks":"approval"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798869425.049320',1,'33f35429eb1c7e46',NULL,1.79886942505034685135e+09,'request','{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","via":"","agent":"manager"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798869425.049320',2,'33f35429eb1c7e46','ba6399e0-bcc6-55d0-9284-632baaa07755',1798869425.05986,'delegated','{"by":"manager","to":"worker","skill":"implement_function"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798869425.049320',3,'33f35429eb1c7e46','2d7eee17-3f1e-5321-a315-6357b429eaca',1.79886942507019805901e+09,'delegated','{"by":"worker","to":"reviewer","skill":"review_code"}');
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
CREATE INDEX ix_schedules_due ON schedules (due);
CREATE INDEX ix_schedules_owner ON schedules (owner);
CREATE INDEX runs_unpruned ON runs (ended) WHERE ended IS NOT NULL AND coalesce(task_id, id) <> '';
CREATE INDEX inputs_at ON inputs (at);
CREATE INDEX links_expires ON links (expires);
COMMIT;
