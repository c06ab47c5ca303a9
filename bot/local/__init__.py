"""The desk as a private HTTP API on loopback, which the terminal and the web page share."""
