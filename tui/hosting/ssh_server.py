"""The host's SSH server. It needs Unix terminals, so Windows never imports it."""

import socket
from functools import partial

import asyncssh

from tui.hosting.connections import MOST_CONNECTIONS, Connections
from tui.hosting.ssh_auth import SshAuth

LOGIN_SECONDS = 60
KEEPALIVE_SECONDS = 10


async def start_ssh(connections: Connections, listener: socket.socket, key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
    return await asyncssh.listen(
        sock=listener,
        config=None,
        server_factory=partial(SshAuth, connections),
        server_host_keys=[key],
        server_version="Barrow",
        encoding=None,
        line_editor=False,
        accept_env=None,
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,
        kbdint_auth=False,
        login_timeout=LOGIN_SECONDS,
        keepalive_interval=KEEPALIVE_SECONDS,
        keepalive_count_max=3,
        # These are connections that have yet to log in. One address cannot take all the places.
        max_startups=4 * MOST_CONNECTIONS,
        per_source_max_startups=MOST_CONNECTIONS,
        # An agent offers its keys one by one, and each counts as a try.
        max_auth_tries=20,
    )
