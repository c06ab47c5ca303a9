"""The domain of Python functions: requests, examples, conventions, and the workflow that the manager runs."""
