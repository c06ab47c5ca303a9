name: worker
port: 8002
graph: threadesk.agents.worker.graph:agent
accepts_from: [manager]
delegates:
  - name: reviewer
    url: http://127.0.0.1:8003
options:
  max_reworks: 3  # for a request, and again for each change to it
  max_questions: 2  # for one missing example, or one change that cannot be applied
