name: manager
port: 8001
graph: threadesk.agents.manager.graph:agent
accepts_from: [bot]
delegates:
  - name: worker
    url: http://127.0.0.1:8002
retention_days: 90  # for ended tasks; 0 keeps everything
options:
  max_questions: 2  # about one vague request
  max_request_chars: 100000
  workflow: threadesk.agents.code.workflow:FunctionWorkflow  # the steps of the default skill
model:  # used when BRAIN=openai; only an agent with this section gets the OPENAI_* variables
  name: gpt-6-luna  # OPENAI_MODEL overrides it
  max_tokens: 8000  # for one reply, reasoning included
  reasoning_effort: low  # null sends none
  timeout_seconds: 120
  retries: 2
  prices: {input: 0.10, output: 0.50}  # for a million tokens; change them with the model
budget:  # 0 lifts a cap
  currency: USD
  per_task: {calls: 40, tokens: 300000, cost: 0.25}  # a task and all the tasks below it
  per_day: {calls: 2000, tokens: 10000000, cost: 5}  # this agent's own calls, from 00:00 UTC
