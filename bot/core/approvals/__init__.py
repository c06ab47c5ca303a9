"""Prompts: putting them, who may decide them, and how they are decided or expire."""
