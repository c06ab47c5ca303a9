name: reviewer
port: 8003
graph: threadesk.agents.reviewer.graph:agent
accepts_from: [worker]
delegates: []
retention_days: 90  # for ended tasks; 0 keeps everything
options:
  # Every check runs unless you list the ones you want. Without `execution` nothing passes.
  # checks: [syntax, function, docstring, naming, exceptions, unfinished, unused, bugs, security, execution]
  seconds: 5 # for all the examples and tests of one review
  memory_mb: 256
  output_kb: 1024
  hosts: 2 # reviews that execute at one time
  # Pure-Python packages, installed beside Threadesk, that reviewed code may import. It always has pytest and tzdata.
  # packages: [python-dateutil]
  # For compiled packages such as pandas: a virtual environment, which runs under bubblewrap (Linux only).
  # environment: /srv/review-venv
