"""The base of every value that the engine passes around or saves."""

from typing import dataclass_transform

import msgspec


@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class Record(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, cache_hash=True):
    """An immutable, typed value.

    A field at its default is left out of a save, so a default is part of the save format and never changes.
    """
