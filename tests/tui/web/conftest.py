from contextlib import closing

import pytest

from tests.tui.web.browsers import chromium, device
from tests.tui.web.hosts import WebHost, until


@pytest.fixture(scope="module")
def _shared(tmp_path_factory):
    with closing(WebHost(tmp_path_factory.mktemp("web"))) as host:
        yield host.start()


@pytest.fixture
def host(_shared):
    """A host that a module's tests share. Each finds nobody connected."""
    with _shared.opened:
        yield _shared
    until(lambda: not _shared.connected())
    assert "Traceback" not in _shared.output.read_text(errors="replace")


@pytest.fixture
def own_host(tmp_path):
    """A host that a test may stop, or wear out."""
    with closing(WebHost(tmp_path)) as host:
        yield host.start()


@pytest.fixture(scope="module")
def _browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_link(_browser, host):
    """Opens a link on a new phone, or on another kind of device."""
    pages = []

    def opened(link, *kind, **options):
        pages.append(device(_browser, *kind, **options))
        pages[-1].goto(link)
        pages[-1].wait_for_selector("body.live")
        return pages[-1]

    yield opened
    for page in pages:
        page.context.close()
    assert [fault for page in pages for fault in page.faults] == []
