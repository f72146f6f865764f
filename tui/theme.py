"""The themes, and the style of each tone.

Each color means one thing, and never stands alone: what a tone marks, a word or a sign says too.
"""

from dataclasses import replace

from textual.theme import BUILTIN_THEMES, Theme


def _with_hues(theme: Theme, key: str, party: str, foe: str, ask: str, harm: str, good: str, condition: str) -> Theme:
    variables = theme.variables | {"condition": condition}
    return replace(
        theme, primary=key, secondary=party, accent=foe, warning=ask, error=harm, success=good, variables=variables
    )


def _in_own_hues(theme: Theme) -> Theme:
    """A theme's text and background with Barrow's hues, as many themes give one hue to two meanings."""
    if theme.dark:  # These are among the 256 colors, whose codes are short.
        return _with_hues(theme, "#5fd7d7", "#87afff", "#ffaf5f", "#ffff87", "#ff5f5f", "#87d787", "#d7afff")
    return _with_hues(theme, "#006d70", "#1c54b2", "#a84a00", "#6f6400", "#c01030", "#2a6e24", "#7d35b0")


DARK = _in_own_hues(Theme("barrow", "", foreground="#dadada", background="#1c1c1c"))
LIGHT = _in_own_hues(Theme("barrow-light", "", foreground="#24211d", background="#faf7f0", dark=False))
# The terminal's own colors: for 16 colors, and for none. They have no orange, so the foes take the conditions' hue.
TERMINAL = _with_hues(
    replace(BUILTIN_THEMES["ansi-dark"], name="terminal"),
    *(f"ansi_{hue}" for hue in ("cyan", "bright_blue", "magenta", "yellow", "red", "green", "default")),
)
_OTHERS = (_in_own_hues(theme) for theme in BUILTIN_THEMES.values() if not theme.ansi)
THEMES = {theme.name: theme for theme in (DARK, LIGHT, TERMINAL, *_OTHERS)}

TONES = {
    "party": "$secondary",
    "foe": "$accent",
    "key": "bold $primary",
    "ask": "$warning",
    "harm": "$error",
    "warning": "bold $error",
    "good": "$success",
    "condition": "$condition",
    **dict.fromkeys(("strong", "round"), "bold"),
    **dict.fromkeys(("quiet", "tally"), "$foreground 66%"),
    "placeholder": "italic $foreground 60%",
    "rule": "$foreground 32%",
    "note": "$foreground",
    "selected": "on $foreground 17%",
    "marked": "reverse",
    "field": "on $foreground 10%",
    "bar": "on $foreground 8%",
    "chip": "bold reverse",
    "party-chip": "bold reverse $secondary",
    "foe-chip": "bold reverse $accent",
    "ask-chip": "bold reverse $warning",
    # A QR code is the same in every theme. Its light cells are filled behind too, so that no gap shows between rows.
    "code": "#ffffff on #000000",
    "code-light": "#ffffff on #ffffff",
}
# These have to show with no color at all, and on any background.
TERMINAL_TONES = TONES | {
    **dict.fromkeys(("quiet", "tally", "rule"), "dim"),
    "condition": "italic",
    "placeholder": "dim italic",
    "selected": "not dim reverse $foreground",
    "field": "underline",
    "bar": "",
}
