"""`barrow host`: serving the table until told to stop."""

import asyncio
import signal
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from functools import partial

from saves.hosting_state import Host, SavedHostingState
from saves.saved_fight import SavedFight
from saves.watching import Watcher
from tui.hosting import child_process
from tui.hosting.connections import Connections
from tui.hosting.listening import HAS_SSH, address_to_type, listening_on
from tui.hosting.web_port import WebPort


async def serve(
    saved: SavedFight,
    address: str,
    port: int,
    web_port: int,
    ready: Callable[[Host], None],
    report: Callable[[str], None],
) -> None:
    """Put a fight on the table and serve it. `ready` is called once players can connect, and `report` with news."""
    table, stopping = SavedHostingState(saved.home), asyncio.Event()
    _on_being_stopped(stopping.set)
    with table.claimed(), listening_on(address, port if HAS_SSH else 0) as listener:
        bound, port = listener.getsockname()[:2]
        if HAS_SSH:
            from tui.hosting.keys import host_key
            from tui.hosting.ssh_server import start_ssh

            key = host_key(saved.home)
            host = Host(address_to_type(bound), port, key.get_fingerprint())
        else:
            listener.close()  # It has shown that the address is this machine's.
            host = Host(address_to_type(bound))
        connections = Connections(table, host, report)
        page = WebPort(connections, bound, web_port)
        async with AsyncExitStack() as ending:
            ending.push_async_callback(page.close)
            ending.callback(connections.close)
            page.take_if_linked()
            table.put(saved)
            web_port = await page.serve()
            if HAS_SSH:
                ending.callback((await start_ssh(connections, listener, key)).close)
            changed = partial(asyncio.get_running_loop().call_soon_threadsafe, connections.files_changed)
            watcher = Watcher(saved.home, changed, step_ms=3)
            watcher.start()
            ending.callback(watcher.stop)
            await asyncio.wrap_future(connections.record("", web_port=web_port))
            ready(connections.host)
            async with asyncio.TaskGroup() as tasks:
                waiting = tasks.create_task(page.serve_from_first_link())
                await stopping.wait()
                waiting.cancel()
        # Time for the farewells to go out.
        await asyncio.sleep(0.1)


def _on_being_stopped(stop: Callable[[], None]) -> None:
    """Have the loop call this on a signal to end, or when the parent lets go."""
    loop = asyncio.get_running_loop()

    def stop_soon(*_: object) -> None:
        with suppress(RuntimeError):  # The loop has ended already.
            loop.call_soon_threadsafe(stop)

    child_process.watch_parent(stop_soon)
    if sys.platform == "win32":
        for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK):
            signal.signal(ending, stop_soon)
    else:
        for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            # Under nohup a hang-up is to be ignored.
            if ending != signal.SIGHUP or signal.getsignal(ending) != signal.SIG_IGN:
                loop.add_signal_handler(ending, stop)
