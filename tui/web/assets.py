"""The page's script, style and icon."""

import zlib
from importlib.resources import files

from engine.records import Record


class Asset(Record):
    content: bytes
    media_type: str


_TYPES = {
    "page.css": "text/css",
    "page.js": "text/javascript",
    "morph.js": "text/javascript",
    "fit.js": "text/javascript",
    "link.js": "text/javascript",
    "icon.svg": "image/svg+xml",
}
ASSETS = {name: Asset((files("tui.web") / "static" / name).read_bytes(), kind) for name, kind in _TYPES.items()}
VERSION = f"{zlib.crc32(b''.join(asset.content for asset in ASSETS.values())):08x}"
"""What tells a page that was opened before an upgrade to load itself again."""
