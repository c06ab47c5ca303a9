"""The demo's example of an existing agent: plain LangChain code, which imports nothing of the host."""
