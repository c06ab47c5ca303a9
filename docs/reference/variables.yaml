# Every environment variable that Threadesk reads. A test compares this list with the names in the source.
SLACK_BOT_TOKEN: The bot's token, which begins with `xoxb-`. It needs one of the next two.
SLACK_APP_TOKEN: The app-level token, which begins with `xapp-`. With it, the bot uses Socket Mode.
SLACK_SIGNING_SECRET: The secret that verifies Slack's requests over HTTP, when there is no app-level token.
SLACK_API_URL: The address of Slack's Web API, in place of `https://slack.com/api`.
HTTPS_PROXY: The proxy for Slack, and for agents and token servers at `https` addresses.
HTTP_PROXY: The proxy for agents at `http` addresses, and for Slack when `HTTPS_PROXY` is unset.
NO_PROXY: >
  The agents that are reached directly, as host names, domain suffixes, `host:port`, CIDR ranges or `*`. An agent on
  loopback always is. Calls to Slack ignore it.
THREADESK_HOME: The data folder. The default is `~/.threadesk`. It must be writable, even with PostgreSQL.
THREADESK_CONFIG: The folder of YAML files. The default is `./threadesk`.
XDG_CACHE_HOME: Where `threadesk/`, a copy of the sandbox's bytecode, is kept. The default is `~/.cache`.
THREADESK_SECRET_KEY: >
  The key by which [secrets are masked](operations.md#secrets): at least 16 characters, and the same on every replica.
  Without it the key is derived from `SLACK_BOT_TOKEN`, so a new token ends the masking of earlier secrets, and the log
  says so. With neither, it is the file `secret.key` in the data folder.
PORT: Overrides the bot's `port`.
THREADESK_WEB_PORT: Overrides `web_port`.
THREADESK_RESPONSE_SECONDS: Overrides `windows.response_seconds`.
THREADESK_APPROVAL_SECONDS: Overrides `windows.approval_seconds`.
THREADESK_QUESTION_SECONDS: Overrides `windows.question_seconds`.
THREADESK_AGENT_URL: >
  The address of one agent that takes the place of all in `agents`. The start is refused if a policy names one of those.
THREADESK_AGENT_TOKEN: That agent's bearer token.
BRAIN: >
  `rule`, the default, makes no model calls. `openai` gives a model to each agent that has a `model` section. Anything
  else stops the start.
OPENAI_API_KEY: The model's key. It is optional when `OPENAI_BASE_URL` is set. With neither, agents work by rules.
OPENAI_BASE_URL: Any server with `/chat/completions`, such as `http://127.0.0.1:8080/v1`.
OPENAI_MODEL: Overrides `model.name`.
DATABASE_URL: >
  `postgresql://role:password@host/database`, for [PostgreSQL](operations.md#postgresql) in place of SQLite. libpq's
  parameters, such as `?sslmode=require`, apply.
DATABASE_URL_<NAME>: >
  The same for one process, as in `DATABASE_URL_BOT` or `DATABASE_URL_WORKER`. `threadesk up` gives it to that process
  alone.
DATABASE_LISTEN_URL: >
  The server's own address, for replicas [behind a pooler](operations.md#pgbouncer). Only the processes that use
  `DATABASE_URL` get it.
THREADESK_POOL_SIZE: >
  The connections in each process's pool, at least 2. The default is 6 for the bot and 3 for an agent. Each process
  holds one more to listen on, and briefly another while it migrates or its heartbeat is late.
THREADESK_SCHEMA: >
  The prefix of the schemas. The default is `threadesk`, which gives `threadesk_bot`, `threadesk_manager` and so on.
THREADESK_TOKEN_TO_<NAME>: The [token](writing-agents.md#tokens) that this process presents to the agent of that name.
THREADESK_TOKEN_FROM_<NAME>: The token by which an agent, or the bot, knows the caller of that name.
THREADESK_URL_OF_<NAME>: Overrides the `url` of the agent of that name.
THREADESK_CARD_URL: >
  The address that the card of an agent run alone names, as `--url` does. It is required when the agent listens on
  `0.0.0.0` or an IPv6 host.
THREADESK_URL: The bot's address, for [`threadesk approve`](callers.md).
THREADESK_TOKEN: The caller's token, for `threadesk approve`.
THREADESK_METRICS_PORT: >
  The port of [Prometheus metrics](operations.md#metrics). Under `threadesk up` the bot takes it, and the agents take
  the following ones.
THREADESK_METRICS_HOST: The address that metrics are served on. The default is `127.0.0.1`.
THREADESK_OWN_CONFIG: Set by `threadesk up` for its children. Leave it unset.
THREADESK_SOCKET_FD: Set by `threadesk up` for its children. Leave it unset.
THREADESK_LIFELINE_FD: Set by `threadesk up` for its children. Leave it unset.
THREADESK_WITH_EXAMPLE: Set by `threadesk demo`, to add the example agent `refunds`.
THREADESK_TEST_DATABASE_URL: For the tests only, a PostgreSQL server to run on.
THREADESK_SCREENSHOT: For the tests only, where to save the web console's picture.
