"""The socket that the host listens on, and the address that players reach it by."""

import errno
import socket
import struct
import sys
from contextlib import suppress

from engine.refusal import Refusal, quoted
from saves.hosting_state import EVERY_NETWORK

HAS_SSH = sys.platform != "win32"

# SIOCGIFADDR and SIOCGIFFLAGS, on Linux and on the BSDs.
_GET_ADDRESS, _GET_FLAGS = (0x8915, 0x8913) if sys.platform == "linux" else (0xC0206921, 0xC0206911)
_UP_AND_RUNNING = 0x41
_BEYOND_ANY_NETWORK = ("192.0.2.1", 9)  # Kept for examples by RFC 5737, so only the default route leads there.


def listening_on(address: str, port: int, option: str = "--port") -> socket.socket:
    """A listening socket. A refusal names the `option` that chooses another port."""
    not_ours = f"{quoted(address)} is not an address of this machine. For all of them: --listen {EVERY_NETWORK}"
    # To the system an empty address is every address, and an unset shell variable must not open the table to all.
    if not address.strip():
        raise Refusal(not_ours)
    try:
        return socket.create_server((address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET)
    except (OSError, TypeError, ValueError) as error:
        reasons = {
            errno.EADDRINUSE: f"Port {port} is in use. Stop what is using it, or choose another with {option}.",
            errno.EACCES: f"Port {port} is kept for the system. Choose one above 1023 with {option}.",
        }
        raise Refusal(reasons.get(getattr(error, "errno", 0), not_ours)) from None


def address_to_type(bound: str) -> str:
    """The address that players connect to. For a socket on every network, that is the default route's."""
    if bound == "::":
        return socket.gethostname()
    if bound != EVERY_NETWORK:
        return bound
    with socket.socket(type=socket.SOCK_DGRAM) as handle:
        try:
            handle.connect(_BEYOND_ANY_NETWORK)  # For UDP this only chooses a route, and sends nothing.
        except OSError:
            return _first_running_address(handle) or socket.gethostname()
        return str(handle.getsockname()[0])


def _first_running_address(handle: socket.socket) -> str | None:
    """This machine's address on the first network that is connected, for a table that has no router."""
    if sys.platform == "win32":
        with suppress(OSError):
            return next(filter(_is_on_a_network, socket.gethostbyname_ex(socket.gethostname())[2]), None)
        return None
    import fcntl

    for _, interface in socket.if_nameindex():
        request = struct.pack("256s", interface.encode())
        with suppress(OSError):
            (flags,) = struct.unpack_from("H", fcntl.ioctl(handle, _GET_FLAGS, request), 16)
            address = socket.inet_ntoa(fcntl.ioctl(handle, _GET_ADDRESS, request)[20:24])
            if flags & _UP_AND_RUNNING == _UP_AND_RUNNING and _is_on_a_network(address):
                return address
    return None


def _is_on_a_network(address: str) -> bool:
    return not address.startswith(("127.", "169.254."))
