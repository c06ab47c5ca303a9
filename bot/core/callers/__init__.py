"""Programs that ask people through the HTTP API.

A caller's request is a run with one prompt and no A2A task. The caller stands in the agent's place: it takes an
approval by collecting it.
"""
