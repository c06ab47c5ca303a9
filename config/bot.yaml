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
