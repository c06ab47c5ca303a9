"""Generates docs/configuration.md from the settings' types, the commands' help and variables.yaml."""
