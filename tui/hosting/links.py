"""A guest's link to the players' page, as text and as a QR code."""

from urllib.parse import urlsplit

from engine.refusal import Refusal, quoted

QUIET_ZONE = 4
"""The light modules that the standard asks for on each side of a code."""
_LEAST_QUIET_ZONE = 3
_BLOCKS = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}


def link_to(page: str, secret: str) -> str:
    return f"{page}/j/{secret}"


def checked_tunnel(typed: str) -> str:
    """A tunnel's address as links begin with it. One that is typed as a bare name has TLS."""
    typed = typed.strip()
    try:
        parts = urlsplit(typed if "://" in typed else f"https://{typed}")
        is_whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        has_more = parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc
        if is_whole and not has_more and typed.isprintable() and " " not in typed:
            return f"{parts.scheme}://{parts.netloc.lower()}"
    except ValueError:
        pass
    raise Refusal(f"A tunnel's address is like https://NAME, with nothing after the name, not {quoted(typed)}.")


def code_rows(link: str, most_rows: int = 1000) -> list[str]:
    """A link's QR code in block characters, two modules to a cell; no rows if it needs more than `most_rows`.

    The ink is the light modules. Draw it white on black, which is also how most terminals show it without color.
    The quiet zone gives up a module above and below if it has to, as the longest IPv4 link needs at 80x24.
    """
    import segno

    modules = segno.make_qr(link, error="l").matrix
    size, side = len(modules), [0] * QUIET_ZONE
    spare = min(2 * QUIET_ZONE + 1, 2 * most_rows - size)
    if spare < 2 * _LEAST_QUIET_ZONE:
        return []
    blank = [0] * (size + 2 * QUIET_ZONE)
    lines = [*[blank] * (spare // 2), *([*side, *line, *side] for line in modules), *[blank] * (spare - spare // 2)]
    pairs = zip(lines[::2], lines[1::2], strict=True)
    return ["".join(_BLOCKS[cell] for cell in zip(*pair, strict=True)) for pair in pairs]
