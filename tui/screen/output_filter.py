"""The last step before the terminal, for all that any widget draws."""

import unicodedata
from functools import lru_cache
from itertools import groupby

from rich.cells import cell_len
from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

from engine.refusal import UNPRINTABLE

_STAND_INS = str.maketrans("▶▷▌■·✓…↑↓←→◂▸─│╭╮╰╯█▒░±×’‘“”–—▁▂▃▄▅▆▇", ">*|#.x~^v<><>-|++++#=.~x''\"\"--       ")  # noqa: RUF001


class OutputFilter(LineFilter):
    """Drops what a terminal would obey. With `short_colors` it keeps to the 256 whose codes are half as long."""

    def __init__(self, ascii_only: bool, short_colors: bool) -> None:
        super().__init__()
        self._ascii_only, self._short_colors = ascii_only, short_colors

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        filtered = []
        for text, style, _ in segments:
            text = UNPRINTABLE.sub(lambda found: "?" * cell_len(found[0]), text)
            if self._ascii_only and not text.isascii():
                text = _in_ascii(text)
            filtered.append(Segment(text, _in_256_colors(style) if style and self._short_colors else style))
        return list(Segment.simplify(filtered))


class SparingCodes(LineFilter):
    """Applies a filter to all but QR codes. Without its black and white, a code is inverted on a light terminal."""

    def __init__(self, usual: LineFilter) -> None:
        super().__init__()
        self._usual = usual

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        runs = ((is_code, list(run)) for is_code, run in groupby(segments, _is_code))
        return [one for is_code, run in runs for one in (run if is_code else self._usual.apply(run, background))]


def _is_code(segment: Segment) -> bool:
    colors = (segment.style.color, segment.style.bgcolor) if segment.style else (None,)
    return all(color and color.triplet in ((0, 0, 0), (255, 255, 255)) for color in colors)


@lru_cache(maxsize=1024)
def _in_256_colors(style: Style) -> Style:
    color, bgcolor = (color and color.downgrade(ColorSystem.EIGHT_BIT) for color in (style.color, style.bgcolor))
    return style + Style.from_color(color, bgcolor)


def _in_ascii(text: str) -> str:
    """The text in as many cells of ASCII. Letters lose their accents, and what has no stand-in is a question mark."""
    bases = ((unicodedata.normalize("NFD", char)[0], cell_len(char)) for char in text.translate(_STAND_INS))
    return "".join(base if base.isascii() else "?" * cells for base, cells in bases)
