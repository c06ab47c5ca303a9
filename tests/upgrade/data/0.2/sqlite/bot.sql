BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('013');
CREATE TABLE erasures (
	at DOUBLE NOT NULL, 
	run_id TEXT NOT NULL, 
	operator TEXT NOT NULL, 
	person TEXT NOT NULL, 
	PRIMARY KEY (at, run_id)
);
CREATE TABLE files (
	id TEXT NOT NULL, 
	run_id TEXT NOT NULL, 
	content BLOB NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE inputs (
	"key" TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY ("key")
)
 WITHOUT ROWID

;
INSERT INTO "inputs" VALUES('CGENERAL:1798908117.938147',1.79890811794346833227e+09);
INSERT INTO "inputs" VALUES('CGENERAL:1798908120.784988',1.79890812079493808747e+09);
INSERT INTO "inputs" VALUES('CGENERAL:1798908121.066211',1.798908121078286171e+09);
INSERT INTO "inputs" VALUES('CGENERAL:1798908121.437086',1.79890812143900346749e+09);
INSERT INTO "inputs" VALUES('CGENERAL:1798908122.332538',1.79890812233435392385e+09);
CREATE TABLE links (
	digest TEXT NOT NULL, 
	console TEXT NOT NULL, 
	attachment TEXT NOT NULL, 
	expires DOUBLE NOT NULL, 
	PRIMARY KEY (digest)
);
CREATE TABLE owed_notices (
	"key" TEXT NOT NULL, 
	person TEXT NOT NULL, 
	channel TEXT NOT NULL, 
	root TEXT, 
	text TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY ("key")
);
CREATE TABLE probes (
	"key" TEXT NOT NULL, 
	filler TEXT NOT NULL, 
	PRIMARY KEY ("key")
);
CREATE TABLE prompts (
	id TEXT NOT NULL, 
	run_id TEXT NOT NULL, 
	pause TEXT NOT NULL, 
	prompt TEXT NOT NULL, 
	hash TEXT NOT NULL, 
	opened DOUBLE NOT NULL, 
	deadline DOUBLE NOT NULL, 
	state TEXT NOT NULL, 
	signers TEXT NOT NULL, 
	answer TEXT, 
	cursor TEXT NOT NULL, 
	reply TEXT, 
	decided_by TEXT, 
	decided_at DOUBLE, shown_at DOUBLE, typed_early TEXT, private_text TEXT DEFAULT '' NOT NULL, reminded INTEGER DEFAULT '0' NOT NULL, escalated INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "prompts" VALUES('7dd12ae92b57e56d','e5b2735a4eff5e3b','01f45bbe51d4f64df3b26dd57fb7034c7f82283afc72f52f6172303b3f92bccc','{"dialect":"caller","kind":"approval","text":"```\nDeploy 1.4.2?\n```","work":"","work_digest":"","choices":[],"fields":[],"calls":[{"id":"deploy-1.4.2","name":"deploy","arguments":{"version":"1.4.2"},"note":"","editable":false,"takes_answer":false}],"takes_comment":true,"takes_secret":false,"may_be_approval":false,"blocks_context":false,"answer_within":null,"complaints":{},"asked_by":"","signs_off":"","ref":{}}','59281d7a13059f2438ce52ea05550817ba2b5afccfe605559e8f4d6ffb82573d',1.79890811766837310789e+09,1.79891171766837310789e+09,'open','ULEAD','{"text":"","approved":true,"values":{},"calls":[]}','',NULL,'ULEAD',1.79890811783556485176e+09,1.79890811779987907408e+09,NULL,'',0,0);
INSERT INTO "prompts" VALUES('724bca61aabf9425','9f0c40eb4faef7c3','interrupt-95fab2de-bfdf-54da-b0fd-24afe044c1fe@2027-01-02T16:42:00.462472Z','{"dialect":"langgraph","kind":"approval","text":"","work":"Order 1042 is a teapot for $48.","work_digest":"f59b275d0d3ab1d3d0d458bb027ad5f28ff2f3b3a36f9a0eb25241153d075331","choices":[],"fields":[],"calls":[{"id":"b506d0eb21d404fc964c2f3dcacce1b5-1-0:0","name":"refund","arguments":{"order":1042,"dollars":48,"reason":"damaged in transit"},"note":"This pays money back to the customer.","editable":true,"takes_answer":false}],"takes_comment":true,"takes_secret":false,"may_be_approval":false,"blocks_context":true,"answer_within":null,"complaints":{},"asked_by":"","signs_off":"","ref":{"values":{"b506d0eb21d404fc964c2f3dcacce1b5-1-0":{"action_requests":[{"name":"refund","args":{"order":1042,"dollars":48,"reason":"damaged in transit"},"description":"This pays money back to the customer."}],"review_configs":[{"action_name":"refund","allowed_decisions":["approve","edit","reject"]}]}},"actions":{"b506d0eb21d404fc964c2f3dcacce1b5-1-0:0":{"interrupt":"b506d0eb21d404fc964c2f3dcacce1b5-1-0","allowed":["approve","edit","reject"]}},"yes":true,"no":false}}','cd56376d2f85aec624d250801787d6cf2bca34250c1a56aefafdf3fe14daf604',1.79890812047991919524e+09,1.7989117204799191952e+09,'taken','UREQUESTER','{"text":"","approved":true,"values":{},"calls":[]}','',NULL,'UREQUESTER',1.79890812053680491447e+09,1.79890812051571893689e+09,NULL,'',0,0);
INSERT INTO "prompts" VALUES('76bd6af5b54a6242','5cf911a26d75ef00','interrupt-827e55d3-bf50-54c9-8d19-68e867baacc9@2027-01-02T16:42:01.016577Z','{"dialect":"langgraph","kind":"approval","text":"","work":"Order 1043 is a kettle for $65.","work_digest":"937c2029fd1c2b7ce43d4d281b0c6b1affcb5c9d92062aed154ead38019dbb9f","choices":[],"fields":[],"calls":[{"id":"b5e234fb862ed21a593a94aafd180b66-1-0:0","name":"refund","arguments":{"order":1043,"dollars":65,"reason":"damaged in transit"},"note":"This pays money back to the customer.","editable":true,"takes_answer":false}],"takes_comment":true,"takes_secret":false,"may_be_approval":false,"blocks_context":true,"answer_within":null,"complaints":{},"asked_by":"","signs_off":"","ref":{"values":{"b5e234fb862ed21a593a94aafd180b66-1-0":{"action_requests":[{"name":"refund","args":{"order":1043,"dollars":65,"reason":"damaged in transit"},"description":"This pays money back to the customer."}],"review_configs":[{"action_name":"refund","allowed_decisions":["approve","edit","reject"]}]}},"actions":{"b5e234fb862ed21a593a94aafd180b66-1-0:0":{"interrupt":"b5e234fb862ed21a593a94aafd180b66-1-0","allowed":["approve","edit","reject"]}},"yes":true,"no":false}}','6325d6532bbe839075b03ea44715d309f24bde1693749e70421d4f7e33c086ba',1.79890812102141547206e+09,1.79891172102141547206e+09,'open','',NULL,'',NULL,NULL,NULL,1.79890812106331300732e+09,NULL,'',0,0);
INSERT INTO "prompts" VALUES('44810caf5fd22cfb','6b587be9db89f97a','6282029c-a16a-5d8a-a913-46417d6a1a66@2027-01-02T16:42:01.395059Z','{"dialect":"structured","kind":"question","text":"What should the function do? Describe it in a sentence, or paste Python code with an example such as `add(1, 2) == 3`.","work":"","work_digest":"","choices":[],"fields":[],"calls":[],"takes_comment":false,"takes_secret":false,"may_be_approval":false,"blocks_context":false,"answer_within":null,"complaints":{},"asked_by":"manager","signs_off":"","ref":{"id":"6282029c-a16a-5d8a-a913-46417d6a1a66","schema":{"type":"object","properties":{"answer":{"type":"string"}},"required":["answer"]},"by_person":true}}','d23b996a8ea6c17c218ee4eb2f678c25bd3014e2e1c64a529f63ffe3ecaa57fd',1.79890812140861344335e+09,1.79899452140861344342e+09,'open','',NULL,'',NULL,NULL,NULL,1.79890812143632698055e+09,NULL,'',0,0);
INSERT INTO "prompts" VALUES('c1b7550e306bcc5c','085cb9c4ac8d3405','80cba930-5ff5-5232-a740-33ccbe657576@2027-01-02T16:42:02.214663Z','{"dialect":"structured","kind":"approval","text":"Your pasted code passed review as it is.\n\n```python\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nNo example covers these calls. Are the results right?\n\n- `add(2, -3)` gave -1\n- `add(3, 3)` gave 6\n- `add(0, 3)` gave 3\n- `add(13, 1)` gave 14\n- `add(2, 2)` gave 4\n\nReworks 0 · Reviews 1 · Brain rule · Calls 0 · Cost $0","work":"","work_digest":"4f53cda18c2baa0c0354bb5f9a3ecbe5ed12ab4d8e11ba873c2f11161202b945","choices":[],"fields":[],"calls":[],"takes_comment":true,"corrections":{"observations":[{"subject":"add(2, -3)","outcome":"gave -1"},{"subject":"add(3, 3)","outcome":"gave 6"},{"subject":"add(0, 3)","outcome":"gave 3"},{"subject":"add(13, 1)","outcome":"gave 14"},{"subject":"add(2, 2)","outcome":"gave 4"}],"value_word":"==","error_word":"raises","error_endings":["Error","Exception","Warning","StopIteration","SystemExit","InvalidOperation"]},"takes_secret":false,"may_be_approval":false,"blocks_context":false,"answer_within":null,"complaints":{},"asked_by":"manager","signs_off":"","ref":{"id":"80cba930-5ff5-5232-a740-33ccbe657576","schema":{"type":"object","properties":{"approved":{"type":"boolean"},"comment":{"type":"string"}},"required":["approved"]},"by_person":true}}','ea168714d805d7c6cad8443c8636a6f779090c5d3fe53e83abc7f6f407052193',1.79890812223098540308e+09,1.79891172223098540303e+09,'open','',NULL,'',NULL,NULL,NULL,1.79890812227140188214e+09,NULL,'',0,0);
CREATE TABLE queued_replies (
	"key" TEXT NOT NULL, 
	run_id TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	request TEXT NOT NULL, 
	PRIMARY KEY ("key")
);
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
	ended DOUBLE, masks TEXT DEFAULT '' NOT NULL, awaits_sign_in INTEGER DEFAULT '0' NOT NULL, pruned INTEGER DEFAULT '0' NOT NULL, input_key TEXT, withdrawn INTEGER DEFAULT '0' NOT NULL, parent_id TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "runs" VALUES('e5b2735a4eff5e3b','e5b2735a4eff5e3b','slack','CGENERAL','caller:ci','ci','en','{"user":"caller:ci","text":"Deploy 1.4.2?","files":[],"via":"caller:ci","quote_before":"","quoted":"","quoted_until":"","typed_at":null,"replay":[]}',1.79890811766837310789e+09,'waiting',NULL,NULL,'7dd12ae92b57e56d','owed',0,1.79890991766837310796e+09,NULL,'',0,0,'deploy-1.4.2',0,NULL);
INSERT INTO "runs" VALUES('9f0c40eb4faef7c3','CGENERAL:1798908117.938147','slack','CGENERAL','UREQUESTER','refunds','en','{"user":"UREQUESTER","text":"order 1042 arrived broken","files":[],"via":"","quote_before":"","quoted":"","quoted_until":"","typed_at":1798908117.938147,"replay":[]}',1.79890811794346833227e+09,'completed','32cb3b7a-9166-44e4-8407-31aa93f4daf1','8a1593b6-91dd-5066-a88e-8664e013e2ad','724bca61aabf9425','done',0,NULL,1.79890812075041341784e+09,'',0,0,'CGENERAL:1798908117.938147',0,NULL);
INSERT INTO "runs" VALUES('5cf911a26d75ef00','CGENERAL:1798908117.938147','slack','CGENERAL','UREQUESTER','refunds','en','{"user":"UREQUESTER","text":"and order 1043","files":[],"via":"","quote_before":"","quoted":"","quoted_until":"1798908120.784988","typed_at":1798908120.784988,"replay":[]}',1.79890812079493808747e+09,'waiting','32cb3b7a-9166-44e4-8407-31aa93f4daf1','d10c86dd-9342-5ecb-876d-b566b44c1b01','76bd6af5b54a6242','done',0,1.79890992102141547203e+09,NULL,'',0,0,'CGENERAL:1798908120.784988',0,NULL);
INSERT INTO "runs" VALUES('6b587be9db89f97a','CGENERAL:1798908121.066211','slack','CGENERAL','UREQUESTER','manager','en','{"user":"UREQUESTER","text":"abc","files":[],"via":"","quote_before":"","quoted":"","quoted_until":"","typed_at":1798908121.066211,"replay":[]}',1.798908121078286171e+09,'waiting','2c330c8d-8461-4a4c-86b6-13b309bec066','8e6ed9e4-6f43-51bc-a6c9-bfa3e6cc4a1e','44810caf5fd22cfb','done',0,1.79895132140861344332e+09,NULL,'',0,0,'CGENERAL:1798908121.066211',0,NULL);
INSERT INTO "runs" VALUES('085cb9c4ac8d3405','CGENERAL:1798908121.437086','slack','CGENERAL','UREQUESTER','manager','en','{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","files":[],"via":"","quote_before":"","quoted":"","quoted_until":"","typed_at":1798908121.437086,"replay":[]}',1.79890812143900346749e+09,'waiting','0736e79c-bb06-463c-9569-7742a30caa25','6b4fc454-f38e-5970-8480-1072b26820eb','c1b7550e306bcc5c','done',0,1.7989099222309854031e+09,NULL,'',0,0,'CGENERAL:1798908121.437086',0,NULL);
INSERT INTO "runs" VALUES('0af3a1e5bfcf9f05','CGENERAL:1798908122.332538','slack','CGENERAL','UREQUESTER','manager','en','{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","files":[],"via":"","quote_before":"","quoted":"","quoted_until":"","typed_at":1798908122.332538,"replay":[]}',1.79890812233435392385e+09,'working','d212740b-0582-46b7-af48-7cf4be7161c5','0789ff5f-817c-51d3-ba28-c0c0f6c4645f',NULL,'done',0,1.79890816733435392376e+09,NULL,'',0,0,'CGENERAL:1798908122.332538',0,NULL);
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
CREATE TABLE schema_compatibility (revision text PRIMARY KEY, oldest_usable text NOT NULL);
INSERT INTO "schema_compatibility" VALUES('013','001');
CREATE TABLE slack_copy_parts (
	prompt_id TEXT NOT NULL, 
	recipient TEXT NOT NULL, 
	name TEXT NOT NULL, 
	channel TEXT NOT NULL, 
	ts TEXT, 
	step INTEGER NOT NULL, 
	fallback INTEGER NOT NULL, 
	unsure INTEGER NOT NULL, 
	shown TEXT NOT NULL, 
	PRIMARY KEY (prompt_id, recipient, name)
);
INSERT INTO "slack_copy_parts" VALUES('7dd12ae92b57e56d','CRANDOM','card','CRANDOM','1798908117.818918',0,0,0,'9b84547c88a87f1add739b0c');
CREATE TABLE slack_deferred_edits (
	thread_id TEXT NOT NULL, 
	slot TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	PRIMARY KEY (thread_id, slot)
);
CREATE TABLE slack_messages (
	thread_id TEXT NOT NULL, 
	slot TEXT NOT NULL, 
	ts TEXT, 
	transient INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (thread_id, slot)
);
INSERT INTO "slack_messages" VALUES('e5b2735a4eff5e3b','7dd12ae92b57e56d','1798908117.799879',0);
INSERT INTO "slack_messages" VALUES('e5b2735a4eff5e3b','copy:b194196c45d365448d5ae67f','1798908117.818918',0);
INSERT INTO "slack_messages" VALUES('CGENERAL:1798908117.938147','724bca61aabf9425','1798908120.515719',0);
INSERT INTO "slack_messages" VALUES('CGENERAL:1798908117.938147','76bd6af5b54a6242','1798908121.063313',0);
INSERT INTO "slack_messages" VALUES('CGENERAL:1798908121.066211','44810caf5fd22cfb','1798908121.436327',0);
INSERT INTO "slack_messages" VALUES('CGENERAL:1798908121.437086','c1b7550e306bcc5c','1798908122.271402',0);
CREATE TABLE slack_owed_copies (
	prompt_id TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	retry_at DOUBLE NOT NULL, 
	PRIMARY KEY (prompt_id)
);
CREATE TABLE slack_statuses (
	thread_id TEXT NOT NULL, status TEXT DEFAULT 'processing' NOT NULL, 
	PRIMARY KEY (thread_id)
);
CREATE TABLE tallies (
	subject TEXT NOT NULL, 
	since DOUBLE NOT NULL, 
	requests INTEGER NOT NULL, 
	open_at_most INTEGER NOT NULL, 
	PRIMARY KEY (subject)
);
INSERT INTO "tallies" VALUES('caller:ci',1.79890811766837310789e+09,1,0);
INSERT INTO "tallies" VALUES('UREQUESTER',1.79890811794346833227e+09,5,5);
CREATE TABLE threads (
	id TEXT NOT NULL, 
	console TEXT NOT NULL, 
	channel TEXT NOT NULL, 
	root TEXT, 
	head INTEGER DEFAULT '0' NOT NULL, 
	flushed INTEGER DEFAULT '0' NOT NULL, 
	step INTEGER DEFAULT '0' NOT NULL, 
	unsure INTEGER DEFAULT '0' NOT NULL, 
	parked TEXT, fallback INTEGER DEFAULT '0' NOT NULL, retry_at DOUBLE, company TEXT DEFAULT 'none' NOT NULL, 
	PRIMARY KEY (id)
)
 WITHOUT ROWID

;
INSERT INTO "threads" VALUES('CGENERAL:1798908117.938147','slack','CGENERAL','1798908117.938147',12,12,0,0,NULL,0,NULL,'none');
INSERT INTO "threads" VALUES('CGENERAL:1798908121.066211','slack','CGENERAL','1798908121.066211',2,2,0,0,NULL,0,NULL,'none');
INSERT INTO "threads" VALUES('CGENERAL:1798908121.437086','slack','CGENERAL','1798908121.437086',5,5,0,0,NULL,0,NULL,'none');
INSERT INTO "threads" VALUES('CGENERAL:1798908122.332538','slack','CGENERAL','1798908122.332538',3,0,0,0,NULL,0,NULL,'none');
INSERT INTO "threads" VALUES('e5b2735a4eff5e3b','slack','CGENERAL','1798908117.799879',3,3,0,0,NULL,0,NULL,'none');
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
INSERT INTO "timeline" VALUES('e5b2735a4eff5e3b',1,'e5b2735a4eff5e3b',NULL,1.79890811766837310789e+09,'request','{"user":"caller:ci","text":"Deploy 1.4.2?","via":"caller:ci","agent":"ci"}');
INSERT INTO "timeline" VALUES('e5b2735a4eff5e3b',2,'e5b2735a4eff5e3b',NULL,1.79890811766837310789e+09,'prompt','{"prompt":"7dd12ae92b57e56d","hash":"59281d7a13059f2438ce52ea05550817ba2b5afccfe605559e8f4d6ffb82573d","asks":"approval","again":false}');
INSERT INTO "timeline" VALUES('e5b2735a4eff5e3b',3,'e5b2735a4eff5e3b',NULL,1.79890811783556485176e+09,'decision','{"prompt":"7dd12ae92b57e56d","user":"ULEAD","hash":"59281d7a13059f2438ce52ea05550817ba2b5afccfe605559e8f4d6ffb82573d","final":false,"text":"","approved":true,"values":{},"calls":[],"replay_of":""}');
INSERT INTO "timeline" VALUES('CGENERAL:1798908117.938147',1,'9f0c40eb4faef7c3',NULL,1.79890811794346833227e+09,'request','{"user":"UREQUESTER","text":"order 1042 arrived broken","via":"","agent":"refunds"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798908117.938147',2,'9f0c40eb4faef7c3','37123320-8e11-537b-b12e-49793a65fbb2',1.79890812041968750946e+09,'tool','{"by":"refunds","name":"look_up_order"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798908117.938147',3,'9f0c40eb4faef7c3',NULL,1.79890812047991919524e+09,'prompt','{"prompt":"724bca61aabf9425","hash":"cd56376d2f85aec624d250801787d6cf2bca34250c1a56aefafdf3fe14daf604","asks":"approval","again":false}');
INSERT INTO "timeline" VALUES('CGENERAL:1798908117.938147',4,'9f0c40eb4faef7c3',NULL,1.79890812053680491447e+09,'decision','{"prompt":"724bca61aabf9425","user":"UREQUESTER","hash":"cd56376d2f85aec624d250801787d6cf2bca34250c1a56aefafdf3fe14daf604","final":true,"text":"","approved":true,"values":{},"calls":[],"replay_of":""}');
INSERT INTO "timeline" VALUES('CGENERAL:1798908117.938147',5,'9f0c40eb4faef7c3',NULL,1.79890812061487483973e+09,'closed','{"prompt":"724bca61aabf9425","state":"taken"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798908117.938147',7,'9f0c40eb4faef7c3','27883f1f-40ad-5656-98a1-08836df90dd9',1.79890812069238305087e+09,'tool','{"by":"refunds","name":"refund"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798908117.938147',8,'9f0c40eb4faef7c3',NULL,1.79890812075041341784e+09,'result','{"text":"Refunded $48.00 for order 1042 (damaged in transit)."}');
INSERT INTO "timeline" VALUES('CGENERAL:1798908117.938147',9,'9f0c40eb4faef7c3',NULL,1.79890812075041341784e+09,'ended','{"state":"completed"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798908117.938147',10,'5cf911a26d75ef00',NULL,1.79890812079493808747e+09,'request','{"user":"UREQUESTER","text":"and order 1043","via":"","agent":"refunds"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798908117.938147',11,'5cf911a26d75ef00','05bb0006-52dd-50cc-bd6d-bf7f8f56df4e',1.79890812095471119879e+09,'tool','{"by":"refunds","name":"look_up_order"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798908117.938147',12,'5cf911a26d75ef00',NULL,1.79890812102141547206e+09,'prompt','{"prompt":"76bd6af5b54a6242","hash":"6325d6532bbe839075b03ea44715d309f24bde1693749e70421d4f7e33c086ba","asks":"approval","again":false}');
INSERT INTO "timeline" VALUES('CGENERAL:1798908121.066211',1,'6b587be9db89f97a',NULL,1.798908121078286171e+09,'request','{"user":"UREQUESTER","text":"abc","via":"","agent":"manager"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798908121.066211',2,'6b587be9db89f97a',NULL,1.79890812140861344335e+09,'prompt','{"prompt":"44810caf5fd22cfb","hash":"d23b996a8ea6c17c218ee4eb2f678c25bd3014e2e1c64a529f63ffe3ecaa57fd","asks":"question","again":false}');
INSERT INTO "timeline" VALUES('CGENERAL:1798908121.437086',1,'085cb9c4ac8d3405',NULL,1.79890812143900346749e+09,'request','{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","via":"","agent":"manager"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798908121.437086',2,'085cb9c4ac8d3405','5de40e43-f43b-58b1-8179-6cb45421cea9',1.7989081216847085953e+09,'delegated','{"by":"manager","to":"worker","skill":"implement_function"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798908121.437086',3,'085cb9c4ac8d3405','794064c2-5bd9-5c9b-9637-736975499de6',1.79890812192339253424e+09,'delegated','{"by":"worker","to":"reviewer","skill":"review_code"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798908121.437086',4,'085cb9c4ac8d3405','c8fbfd9d-26f7-5362-8709-516fa9d06777',1.79890812216302084926e+09,'verdict','{"by":"reviewer","round":1,"passed":true,"text":"This pass rests on your example.\nYour examples, as I read them:\n• add(2, 3) == 5","code":"def add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b","unchecked":false}');
INSERT INTO "timeline" VALUES('CGENERAL:1798908121.437086',5,'085cb9c4ac8d3405',NULL,1.79890812223098540308e+09,'prompt','{"prompt":"c1b7550e306bcc5c","hash":"ea168714d805d7c6cad8443c8636a6f779090c5d3fe53e83abc7f6f407052193","asks":"approval","again":false}');
INSERT INTO "timeline" VALUES('CGENERAL:1798908122.332538',1,'0af3a1e5bfcf9f05',NULL,1.79890812233435392385e+09,'request','{"user":"UREQUESTER","text":"review this\n```\ndef add(a, b):\n    \"\"\"Add two numbers.\"\"\"\n    return a + b\n```\n\nadd(2, 3) == 5","via":"","agent":"manager"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798908122.332538',2,'0af3a1e5bfcf9f05','5cc6b729-88b9-5aba-a8d0-4ab7c2dc0f16',1.79890812246860432631e+09,'delegated','{"by":"manager","to":"worker","skill":"implement_function"}');
INSERT INTO "timeline" VALUES('CGENERAL:1798908122.332538',3,'0af3a1e5bfcf9f05','d8c63282-54ca-53b3-93a5-0c6752e11951',1.79890812251909327501e+09,'delegated','{"by":"worker","to":"reviewer","skill":"review_code"}');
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
CREATE INDEX inputs_at ON inputs (at);
CREATE INDEX links_expires ON links (expires);
CREATE INDEX runs_thread ON runs (thread_id, requester, created);
CREATE INDEX threads_behind ON threads (console, parked) WHERE flushed < head;
CREATE INDEX runs_signing_in ON runs (id) WHERE awaits_sign_in = 1;
CREATE INDEX ix_queued_replies_run_id ON queued_replies (run_id);
CREATE INDEX slack_messages_transient ON slack_messages (thread_id) WHERE transient = 1;
CREATE INDEX runs_unpruned ON runs (ended) WHERE ended IS NOT NULL AND pruned = 0;
CREATE INDEX runs_pruned ON runs (ended) WHERE ended IS NOT NULL AND pruned = 1;
CREATE INDEX ix_slack_copy_parts_ts ON slack_copy_parts (ts);
CREATE INDEX owed_notices_at ON owed_notices (at);
CREATE INDEX runs_open_children ON runs (agent) WHERE parent_id IS NOT NULL AND ended IS NULL;
COMMIT;
