"""The socket that the host listens on, and the address that players reach it by."""

import errno
import socket
import struct
import sys
from contextlib import suppress

from engine.refusal import Refusal, quoted
from tui.hosting.wording import EVERY_NETWORK

_GET_ADDRESS = 0x8915 if sys.platform == "linux" else 0xC0206921  # SIOCGIFADDR, on Linux and on the BSDs.


def check_platform() -> None:
    if sys.platform == "win32":
        raise Refusal("Barrow cannot host on Windows, which has no Unix terminals. Run it in WSL, Linux or macOS.")


def listening_on(address: str, port: int) -> socket.socket:
    not_ours = f"{quoted(address)} is not an address of this machine. For all of them: --listen {EVERY_NETWORK}"
    # To the system an empty address is every address, and an unset shell variable must not open the table to all.
    if not address.strip():
        raise Refusal(not_ours)
    try:
        return socket.create_server((address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET)
    except (OSError, TypeError, ValueError) as error:
        reasons = {
            errno.EADDRINUSE: f"Port {port} is in use. Stop what is using it, or choose another with --port.",
            errno.EACCES: f"Port {port} is kept for the system. Choose one above 1023 with --port.",
        }
        raise Refusal(reasons.get(getattr(error, "errno", 0), not_ours)) from None


def address_to_type(bound: str) -> str:
    """For a socket on every network, this machine's address on the first of them."""
    if bound == "::":
        return socket.gethostname()
    if bound != EVERY_NETWORK:
        return bound
    import fcntl

    with socket.socket(type=socket.SOCK_DGRAM) as handle:
        for _, interface in socket.if_nameindex():
            with suppress(OSError):
                answer = fcntl.ioctl(handle, _GET_ADDRESS, struct.pack("256s", interface.encode()))
                if not (address := socket.inet_ntoa(answer[20:24])).startswith(("127.", "169.254.")):
                    return address
    return socket.gethostname()
