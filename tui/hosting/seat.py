"""The process behind one connection: `python -m tui.hosting.seat player|dm NAME`."""

import os
import sys

from engine.refusal import Refusal
from tui.desk import Desk
from tui.hosting import lifeline
from tui.launch import run


def _desk(role: str, name: str) -> Desk:
    if role == "dm":
        from tui.hosting.guest_dm import GuestDm

        return GuestDm()
    from tui.player.screen import PlayerScreen

    return PlayerScreen(name)


def _sit(role: str, name: str) -> int:
    lifeline.hold(lambda: os._exit(1))
    os.nice(5 * (role != "dm"))
    # Textual draws on the original standard error. The real one leads nowhere, so no traceback can reach the guest.
    sys.__stderr__ = sys.stdout  # type: ignore[misc, assignment]
    desk = _desk(role, name)
    try:
        run(desk, ascii_only=False, is_hosted=True)
    except Refusal:
        return 1
    return 0 if desk.closed else 1


if __name__ == "__main__":
    sys.exit(_sit(*sys.argv[1:]))
