"""Real Chromium, as a phone or a television."""

import shutil
from contextlib import contextmanager

import pytest

from tests.tui.web.hosts import PATIENCE

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PHONE = {"viewport": {"width": 360, "height": 640}, "device_scale_factor": 2, "is_mobile": True, "has_touch": True}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}

needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="this machine has no Chromium, so the page is not tried")


@contextmanager
def chromium():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic", "--no-proxy-server"])


def device(browser, kind=PHONE, **options):
    """A page in a browser profile of its own. Its `faults` are the script's errors and what the policy has blocked."""
    page = browser.new_context(**kind | options).new_page()
    page.set_default_timeout(PATIENCE * 1000)
    page.faults = []
    page.on("pageerror", lambda error: page.faults.append(str(error)))
    page.on("console", lambda message: "Content Security" in message.text and page.faults.append(message.text))
    return page


def says(page, where, words):
    from playwright.sync_api import expect

    expect(page.locator(where)).to_contain_text(words)


def tap(page, name, role="button"):
    """Tap what a screen reader would call by this name, as slowly as a person who means it."""
    within = page.locator("dialog") if page.locator("dialog[open]").count() else page
    target = within.get_by_role(role, name=name).first
    page.wait_for_function("() => !document.querySelector('[aria-busy=true]')")
    if target.evaluate("one => one.matches('[data-take], form .first')"):
        page.wait_for_timeout(420)
    target.tap()
    page.wait_for_function("() => !document.querySelector('.sending:not(.stale), body:not(.stale) [aria-busy=true]')")
