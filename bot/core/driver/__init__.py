"""The job that drives a run: all talk with its agent."""
