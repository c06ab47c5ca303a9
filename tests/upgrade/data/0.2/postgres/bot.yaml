agents:
  - {name: manager, url: "http://localhost:8001"}
  - {name: refunds, graph: "threadesk.agents.refunds.graph:agent"}
callers:
  - {name: ci, channel: CGENERAL}
policies:
  - {agents: [ci], approvers: [SAPPROVERS], approvals: 2, card_channel: CRANDOM}
