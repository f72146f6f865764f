"""Themes, the style of each tone, and the plain stand-ins for terminals without UTF-8."""

import unicodedata

from rich.cells import cell_len
from rich.color import Color as RichColor
from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.theme import BUILTIN_THEMES, Theme

from engine.refusal import printable
from tui.ink import Ink

DARK = Theme(
    "barrow",
    primary="#d7af5f",
    secondary="#87afd7",
    warning="#ffd787",
    error="#ff8787",
    success="#87af87",
    foreground="#d8d8d8",
    background="#1c1c1c",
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
TERMINAL = Theme("terminal", primary="ansi_yellow", ansi=True)
THEMES = {theme.name: theme for theme in (DARK, LIGHT, TERMINAL, *(t for t in BUILTIN_THEMES.values() if not t.ansi))}

_STAND_INS = str.maketrans("▶▷▌■·✓…↑↓←→◂▸─│╭╮╰╯█░±×’‘“”–—", ">*|#.x~^v<><>-|++++#.~x''\"\"--")  # noqa: RUF001


class Look:
    """Turns toned text into styled text. Color never stands alone: what a tone marks, a word or a sign says too."""

    def __init__(self, theme: str, ascii_only: bool = False) -> None:
        self.theme, self.ascii_only = theme, ascii_only
        self._tones = _tones(THEMES[theme])
        self._styles: dict[str, tuple[Style, object]] = {}

    def paint(self, ink: Ink) -> list[Segment]:
        """Spaces join the text before them where they would look the same, as each change of style costs bytes."""
        segments: list[Segment] = []
        last_ground: object = None
        for span in ink:
            if not span.text:
                continue
            text = _in_ascii(printable(span.text)) if self.ascii_only else printable(span.text)
            style, ground = self._style(span.tone)
            if segments and (style == segments[-1].style or (ground == last_ground and text.isspace())):
                segments[-1] = Segment(segments[-1].text + text, segments[-1].style)
            elif segments and ground == last_ground and segments[-1].text.isspace():
                segments[-1] = Segment(segments[-1].text + text, style)
            else:
                segments.append(Segment(text, style))
            last_ground = ground
        return segments

    def _style(self, tone: str) -> tuple[Style, object]:
        """A tone's style, and the part of it that shows on a space."""
        if tone not in self._styles:
            style = Style.combine(self._tones.get(word, Style()) for word in ("", *tone.split()))
            self._styles[tone] = style, (style.bgcolor, style.underline, style.reverse and style.color, style.reverse)
        return self._styles[tone]


def _tones(theme: Theme) -> dict[str, Style]:
    if theme.ansi:
        base, (key, note, ask, harm, good) = Style(), map(RichColor.parse, ("yellow", "cyan", "yellow", "red", "green"))
        quiet = rule = Style(dim=True)
        selected, field = Style(bold=True), Style(underline=True)
    else:
        # The usual theme keeps to the 256-color palette, whose codes are half as long on a slow link.
        system = ColorSystem.EIGHT_BIT if theme is DARK else ColorSystem.TRUECOLOR
        back = Color.parse(theme.background or ("#121212" if theme.dark else "#efefef"))
        fore = Color.parse(theme.foreground) if theme.foreground else back.inverse
        named = (theme.primary, theme.secondary, theme.warning, theme.error, theme.success)
        key, note, ask, harm, good = (Color.parse(c or theme.primary).rich_color.downgrade(system) for c in named)

        def shade(share: float) -> RichColor:
            return back.blend(fore, share).rich_color.downgrade(system)

        base = Style(color=shade(1), bgcolor=shade(0))
        quiet, rule = Style(color=shade(0.68)), Style(color=shade(0.38))
        selected, field = Style(bgcolor=shade(0.15)), Style(bgcolor=shade(0.1))
    return {
        "": base,
        "strong": Style(bold=True),
        **dict.fromkeys(("key", "round"), Style(color=key, bold=True)),
        **dict.fromkeys(("quiet", "tally"), quiet),
        "rule": rule,
        "lit": Style(color=key),
        "note": Style(color=note),
        "ask": Style(color=ask),
        "harm": Style(color=harm),
        "warning": Style(color=harm, bold=True),
        "good": Style(color=good),
        "selected": selected,
        "field": field,
        "caret": Style(reverse=True),
    }


def _in_ascii(text: str) -> str:
    """The text in as many cells of ASCII. Letters lose their accents, and what has no stand-in is a question mark."""
    if text.isascii():
        return text
    bases = ((unicodedata.normalize("NFD", char)[0], cell_len(char)) for char in text.translate(_STAND_INS))
    return "".join(base if base.isascii() else "?" * cells for base, cells in bases)
