"""Hosting the table, for SSH and the players' page. Only `ssh_*`, `session`, `terminal` and `keys` import asyncssh."""
