"""Works the workbench's pages by keyboard alone."""

from playwright.sync_api import expect

MOST_TABS = 60


def tab_to(page, target):
    target.wait_for()
    element = target.element_handle()
    for _ in range(MOST_TABS):
        if element.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {target}")


def activate(page, target):
    tab_to(page, target)
    page.keyboard.press("Enter")


def follow(page, link):
    with page.expect_navigation():
        activate(page, page.get_by_role("link", name=link, exact=True))


def enter(page, field, text):
    """Types over what the field holds, and sends its form."""
    tab_to(page, field)
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def sign_in(page, name):
    with page.expect_navigation():
        enter(page, page.get_by_label("Your name"), name)
    return page


def shown_case(page):
    """Waits until a chart takes a verdict."""
    expect(page.locator("[data-action=verdict]").first).to_have_attribute("aria-disabled", "false")
    return page.locator("#chart h1").inner_text()


def answer(page, key):
    """Returns the case that got the verdict."""
    case = shown_case(page)
    page.keyboard.press(key)
    expect(page.locator("#news")).to_contain_text(f"for {case}.")
    return case
