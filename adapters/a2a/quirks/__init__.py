"""The ways in which servers depart from A2A: how each is sent to, asked about a task, and followed.

A product can differ in two ways, each with an interface in `base` and a registry. Its `Quirks` are chosen once for an
agent, from its card or settings. Its `Dialect`, the way it asks a person, is recognised anew at each pause. A product
whose quirks and dialect share code keeps both in one package under `dialects`.
"""
