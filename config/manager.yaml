name: manager
port: 8001
graph: threadesk.agents.manager.graph:agent
accepts_from: [bot]
delegates:
  - name: worker
    url: http://127.0.0.1:8002
options:
  max_questions: 2  # about one vague request
  max_request_chars: 100000
