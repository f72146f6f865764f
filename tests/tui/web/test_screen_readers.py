"""Where the focus goes and what is announced, in real Chromium."""

from playwright.sync_api import expect

from tests.tui.web.browsers import needs_chromium, says, tap

pytestmark = needs_chromium


def test_the_focus_returns_to_its_button_or_else_to_whose_turn_it_is(host, open_link):
    host.fight("add ogre hp=900", "init 6 1")
    page = open_link(host.link("Brannoc"))
    attack = page.locator("#dock").get_by_role("button", name="Attack")
    attack.press("Enter")
    expect(page.get_by_role("heading", name="Attack")).to_be_focused()
    page.keyboard.press("Escape")
    expect(attack).to_be_focused()
    tap(page, "Attack")
    tap(page, "Attack O1")
    expect(page.get_by_role("heading", name="Ode's turn")).to_be_focused()


def test_an_open_form_hides_neither_the_log_nor_a_saving_throw(host, open_link):
    saved = host.fight("add ogre", "init 6 1")
    page = open_link(host.link("Ode"))
    tap(page, "Attack")
    saved.do("damage Ode 3 save=poison")
    expect(page.locator("dialog").get_by_role("log")).to_have_text("Ode must make a saving throw.")
    says(page, "#call", "Your saving throw")
    expect(page.locator("#call")).to_be_in_viewport()
    tap(page, "Cancel")
    tap(page, "More")
    expect(page.locator("#call")).to_be_empty()


def test_a_long_log_keeps_the_readers_place_and_is_short_again_afterwards(host, open_link):
    host.fight(*(f"roll d6 for the {number}th open" for number in range(30)))
    page = open_link(host.link("Ode"))
    entries = page.locator("#log li")
    tap(page, "Log")
    tap(page, "Show earlier")
    expect(entries).to_have_count(33)
    expect(entries.nth(19)).to_be_focused()
    expect(page.locator("#spoken")).not_to_contain_text("Brannoc")
    tap(page, "Fight")
    expect(entries).to_have_count(20)
