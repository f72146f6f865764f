"""Serving the table over SSH. Only `server`, `door`, `session` and `keys` import asyncssh."""
