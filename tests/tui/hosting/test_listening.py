"""The address that is printed for players, on a machine whose networks are all mocks."""

import errno
import socket
import struct
from unittest.mock import MagicMock

import pytest

from saves.hosting_state import EVERY_NETWORK
from tui.hosting import listening

UP, RUNNING = 0x1, 0x40


@pytest.fixture
def networks():
    return {
        "lo": ("127.0.0.1", UP | RUNNING),
        "docker0": ("172.17.0.1", UP),
        "eth0": ("10.0.0.7", UP | RUNNING),
        "wlan0": ("192.168.1.5", UP | RUNNING),
    }


@pytest.fixture
def handle(monkeypatch, networks):
    def ioctl(_, request, name):
        address, flags = networks[name.rstrip(b"\0").decode()]
        if request == listening._GET_FLAGS:
            return struct.pack("16xH", flags)
        return bytes(20) + socket.inet_aton(address)

    made = MagicMock()
    monkeypatch.setattr("fcntl.ioctl", ioctl)
    monkeypatch.setattr(socket, "socket", made)
    monkeypatch.setattr(socket, "if_nameindex", lambda: list(enumerate(networks)))
    monkeypatch.setattr(socket, "gethostname", lambda: "den")
    return made.return_value.__enter__.return_value


def test_it_is_the_default_routes_and_nothing_is_sent(handle):
    handle.getsockname.return_value = ("192.168.1.5", 40000)
    assert listening.address_to_type(EVERY_NETWORK) == "192.168.1.5"
    assert [call[0] for call in handle.method_calls] == ["connect", "getsockname"]
    socket.socket.assert_called_once_with(type=socket.SOCK_DGRAM)


def test_with_no_router_it_is_the_first_network_that_is_connected(handle, networks):
    handle.connect.side_effect = OSError(errno.ENETUNREACH, "Network is unreachable")
    assert listening.address_to_type(EVERY_NETWORK) == "10.0.0.7"
    del networks["eth0"], networks["wlan0"]
    assert listening.address_to_type(EVERY_NETWORK) == "den"
