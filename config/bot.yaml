# The agent behind the console.
agents:
  - name: manager
    url: http://127.0.0.1:8001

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

files:
  # The size of a whole request to an agent, with its attachments in base64.
  inline_bytes: 4500000
