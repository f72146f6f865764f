"""Fights, parties and the DM's library, kept in TinyDB files."""

from saves.examples import Example, examples
from saves.fights import Fights, Listing
from saves.formats import FORMAT
from saves.home import Home
from saves.library import SavedLibrary
from saves.saved_fight import SavedFight
from saves.settings import Settings, read_settings
from saves.storage import DamagedFile

__all__ = [
    "FORMAT",
    "DamagedFile",
    "Example",
    "Fights",
    "Home",
    "Listing",
    "SavedFight",
    "SavedLibrary",
    "Settings",
    "examples",
    "read_settings",
]
