from contextlib import closing

import pytest

from tests.tui.hosting.club import Club
from tests.tui.hosting.terminals import descendants, until


@pytest.fixture
def club(tmp_path):
    """A DM of this test's own, who is not hosting yet."""
    with closing(Club(tmp_path)) as club:
        club.invite("Brannoc", "Ode")
        yield club


@pytest.fixture(scope="session")
def _shared(tmp_path_factory):
    with closing(Club(tmp_path_factory.mktemp("club"))) as club:
        club.invite("Brannoc", "Ode", "Mum")
        club.invite("Gary", is_dm=True)
        club.server = club.host(club.fight(), DM_SECRET="kept")
        yield club


@pytest.fixture
def hosted(_shared):
    """A host that many tests share. Each finds nobody connected, and no screen running."""
    with _shared.scene():
        yield _shared
    until(lambda: _shared.connected() == [] and not descendants(_shared.server.process.pid))
    assert "Traceback" not in _shared.server.raw.decode()
