"""Themes, the style of each tone, and the plain stand-ins for terminals without UTF-8."""

import unicodedata

from rich.cells import cell_len
from rich.style import Style
from textual.color import Color
from textual.theme import BUILTIN_THEMES, Theme

DARK = Theme(
    "barrow",
    primary="#e0b060",
    secondary="#80b4d0",
    warning="#e8c070",
    error="#f07868",
    success="#8cc084",
    foreground="#dcd6c8",
    background="#16181c",
)
LIGHT = Theme(
    "barrow-light",
    primary="#8a4b08",
    secondary="#1d5c86",
    warning="#835a00",
    error="#b02418",
    success="#2c6e30",
    foreground="#282420",
    background="#f7f2e6",
    dark=False,
)
# The terminal's own colors: for 16 colors, and for none.
TERMINAL = "ansi-dark"
THEMES = {DARK.name: DARK, LIGHT.name: LIGHT, **BUILTIN_THEMES}

_STAND_INS = str.maketrans("▶▷▌■·✓…↑↓←→◂▸─█░±×’‘“”–—", ">:|#.x~^v<><>-#.~x''\"\"--")  # noqa: RUF001


def tone_styles(theme: Theme) -> dict[str, Style]:
    """Color never stands alone: whatever a tone marks is also said by a word or a sign."""
    if theme.ansi:
        base, key, note, ask, harm, good = Style(), "yellow", "cyan", "yellow", "red", "green"
        quiet, selected, field = Style(dim=True), Style(bold=True), Style(underline=True)
    else:
        colors = theme.to_color_system().generate()
        fore, back = Color.parse(colors["foreground"][:7]), Color.parse(colors["background"])
        base = Style(color=fore.hex, bgcolor=back.hex)
        key, note, ask, harm, good = (colors[n][:7] for n in ("primary", "secondary", "warning", "error", "success"))
        quiet = Style(color=back.blend(fore, 0.66).hex)
        selected, field = (Style(bgcolor=back.blend(fore, share).hex) for share in (0.14, 0.09))
    return {
        "": base,
        "strong": Style(bold=True),
        **dict.fromkeys(("key", "round"), Style(color=key, bold=True)),
        **dict.fromkeys(("quiet", "tally", "rule"), quiet),
        "note": Style(color=note),
        "ask": Style(color=ask),
        "harm": Style(color=harm),
        "warning": Style(color=harm, bold=True),
        "good": Style(color=good),
        "selected": selected,
        "field": field,
        "caret": Style(reverse=True),
    }


def in_ascii(text: str) -> str:
    """The text in as many cells of ASCII. Letters lose their accents, and what has no stand-in is a question mark."""
    if text.isascii():
        return text
    bases = ((unicodedata.normalize("NFD", char)[0], cell_len(char)) for char in text.translate(_STAND_INS))
    return "".join(base if base.isascii() else "?" * cells for base, cells in bases)
