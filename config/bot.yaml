# docs/configuration.md lists every key.

# The agents behind the console. The first is the default; a request can name another, as in "billing: ...".
agents:
  - name: manager
    url: http://127.0.0.1:8001
  # - name: billing
  #   url: https://billing.example.com   # its base address, or its card's
  #   token_env: BILLING_TOKEN           # the variable that holds its credential
  # - {name: refunds, graph: ./shop/agent.py:graph}   # a LangGraph agent, which Threadesk runs for you

# By channel id or "#name" (in quotes); "*" stands for every channel that is not listed, and `local` for
# the terminal and the web page.
# channels:
#   C0123456789: {default: billing, agents: [billing, manager]}
#   "*": {agents: [manager]}

windows:
  # How long a thread waits in silence before it is told that work goes on.
  response_seconds: 45
  # How long an agent waits for a person. After that the task is cancelled.
  approval_seconds: 3600
  question_seconds: 86400

# Model use per day (UTC), as the agents report it; cost is in their currency. 0 lifts a cap.
budgets:
  per_person: {calls: 300, tokens: 2000000, cost: 2}
  per_channel: {calls: 2000, tokens: 10000000, cost: 5}

# For each person. These only stop a runaway loop, so lower them to suit.
limits:
  request_characters: 1000000
  requests_per_minute: 10000
  open_runs: 20000
  queued_replies: 100  # behind one run

files:
  # The size of a whole request to an agent, with its attachments in base64.
  inline_bytes: 4500000
  # The size of one file that travels by address, in either direction.
  uri_bytes: 50000000
  # Where agents on other machines reach this bot's PORT, to fetch attachments too large to go inline.
  # public_url: https://threadesk.example.com

# Days after which a finished run's files and working data are pruned; its audit trail stays.
# 0 keeps everything.
retention_days: 90
# Days after which its audit trail is deleted too, with all else of it. 0 keeps it for good.
audit_days: 0

# Who may start and approve; see docs/policy.md. A later rule overrides an earlier one, key by key.
# policies:
#   - agents: [billing]
#     approvers: ["@finance", U0123456789]   # user groups and people, by name or id
#     approvals: 2
#     self_approval: false

# Programs that may ask people over HTTP; see docs/callers.md. Each needs a policy that names approvers.
# callers:
#   - {name: ci, channel: "#deploys"}   # its token is THREADESK_TOKEN_FROM_CI

# en or ko. Unless set here or for a channel, each request is answered in its own language.
# language: en
