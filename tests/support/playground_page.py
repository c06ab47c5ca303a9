"""What a person does on the playground's page, at any width."""

from playwright.async_api import expect

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 390, "height": 844}
PASTE = """(box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    return box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


async def sidebar(page):
    if page.viewport_size == PHONE:
        await page.get_by_role("button", name="Channels and people").click()
    return page.get_by_role("navigation")


async def act_as(page, name):
    await (await sidebar(page)).get_by_label("Acting as").select_option(label=name)


async def open_channel(page, label):
    await (await sidebar(page)).get_by_role("button", name=label, exact=True).click()


async def choose(scope, words, action):
    """Picks an action from the menu of the last message with these words, and returns the dialog."""
    await scope.get_by_role("article").filter(has_text=words).last.get_by_label("More actions").click()
    dialog = scope.page.get_by_role("dialog")
    await dialog.get_by_role("button", name=action).click()
    return dialog


async def paste(box, text):
    """Returns whether the page took the text as a table."""
    return not await box.evaluate(PASTE, text)


async def send(box, text):
    await box.fill(text)
    await box.press("Enter")


async def fits_the_screen(page):
    await expect(page.locator("#status")).to_have_text("Bot connected")
    too_wide = "all => all.filter((node) => node.scrollWidth > node.clientWidth).length"
    return not await page.locator("html, .messages").evaluate_all(too_wide)
