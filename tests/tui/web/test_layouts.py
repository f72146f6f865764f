"""The page on screens of every size, in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.tui.web.browsers import PHONE, TELEVISION, needs_chromium, says, tap

pytestmark = needs_chromium

_MISFITS = """() => [...document.querySelectorAll("button, a, label, main, .scrolls, body")].filter((one) => {
    const box = one.getBoundingClientRect(), isTarget = one.matches("button, a, label");
    return box.width && (isTarget ? box.height < 43.5 || box.width < 43.5 : one.scrollWidth > one.clientWidth);
}).map((one) => one.outerHTML.slice(0, 100))"""


def sized(kind, width, height):
    return kind | {"viewport": {"width": width, "height": height}}


def box(page, where):
    return page.locator(where).first.bounding_box()


@pytest.mark.parametrize("size", [(320, 568), (640, 320), (180, 320)], ids=["small", "on its side", "text doubled"])
def test_everything_fits_the_width_and_a_thumb(host, open_link, size):
    long_name = "Wolfeschlegelsteinhausenbergerdorff"
    host.fight("add 12 goblin", f"add {long_name} like=ogre", f"add pc {long_name}x cleric 3 hp=9", "init 6 1")
    host.table.change(typed_dice=True)
    page = open_link(host.link("Ode"), sized(PHONE, *size))
    assert box(page, "main")["height"] > size[1] / 2
    for name in ("Log", "Sheet", "Fight", "Attack"):
        tap(page, name)
        assert page.evaluate(_MISFITS) == [], name
    assert box(page, ".scrolls")["height"] > size[1] / 2
    tap(page, "Cancel")
    tap(page, "Cast")
    tap(page, "hold person", "radio")
    assert page.evaluate(_MISFITS) == []


def test_the_dock_and_the_shortcuts_each_keep_to_one_row(host, open_link):
    host.fight("add 2 skeleton", "add 2 ghoul", "add 2 zombie", 'edit Ode items="holy water"', "init 6 1")
    page = open_link(host.link("Ode"))
    rest = page.locator("#dock .button:not(.first)")
    expect(rest).to_have_text(["Turn undead", "Cast", "Pass", "More"])
    assert len({button.bounding_box()["y"] for button in rest.all()}) == 1
    tap(page, "Cast")
    tap(page, "hold person", "radio")
    shortcuts = page.locator(".shortcuts button")
    expect(shortcuts).to_have_text(["Skeleton", "Ghoul", "Zombie", "All foes", "The party"])
    assert len({button.bounding_box()["y"] for button in shortcuts.all()}) == 1


_ALL_IN_SIGHT = """() => ["party", "foes"].map((id) => document.getElementById(id)).every((pane) =>
    pane.scrollHeight <= pane.clientHeight && pane.getBoundingClientRect().bottom <= innerHeight)"""


def test_a_television_has_the_whole_fight_as_large_as_it_can_be_and_nothing_to_press(host, open_link):
    host.fight("add troll", "init 1 6")
    page = open_link(host.link("Television"), TELEVISION)
    says(page, "h1", "Foes' turn")
    expect(page.get_by_role("button")).to_have_count(0)
    assert box(page, ".tile b")["height"] > 1080 / 24

    horde = "add 60 goblin", "add 25 orc", "add 3 ogre", "add troll", "add 9 wolf"
    saved = host.fight(*horde, "set initiative=individual", "init")
    saved.do("kill T1")
    says(page, "#foes", "Dead: T1")
    assert page.evaluate(_ALL_IN_SIGHT)
    page.set_viewport_size({"width": 1280, "height": 720})
    page.wait_for_function(_ALL_IN_SIGHT)
