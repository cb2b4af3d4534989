from playwright.sync_api import expect

from tests.browser.pages import PHONE, go, missing_icons, overflow, press, violations


def test_a_game_with_real_cards_on_a_phone(visit):
    page = visit("#/trinitas/companion", **PHONE)
    page.get_by_role("radio", name="3").check()
    page.get_by_label("Player 2’s name").fill("W" * 60)
    assert violations(page) == []
    press(page, "Start")

    press(page, "Add Enemy")
    for typed in ("10", "20"):
        page.keyboard.type(typed)
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    press(page, "Reinforce Enemy 1")
    page.get_by_role("button", name="Enemy 1’s DEF −5").dblclick()
    enemy = page.locator("#tally-card-1")
    expect(enemy).to_contain_text("ATK 20 · 2 cardsDEF 30/40")

    page.locator("#tally-sin .tally-reading").tap()
    page.get_by_label("Amount").fill("100")
    press(page, "Change")
    expect(page.locator("#dialog")).to_contain_text("Draw 3 Enemies")
    press(page, "Carry on")

    # The dock is within reach without scrolling, and using it moves nothing.
    page.evaluate("scrollTo(0, 0)")
    page.locator("#tally-roll").tap()
    expect(page.locator("#announcer")).to_contain_text("The die shows")
    face = page.locator("#tally-roll svg").get_attribute("aria-label")
    assert face == f"The die shows {page.locator('#tally-roll circle').count()}."
    page.get_by_role("button", name="Next turn").dblclick()
    expect(page.locator(".tally-turn")).to_have_text("Adversarius against Player 1Turn 2")
    assert page.evaluate("scrollY") == 0

    go(page, "#/")
    go(page, "#/trinitas/companion")
    expect(enemy).to_contain_text("30/40")
    expect(page.locator("#tally-roll svg")).to_have_attribute("aria-label", face)
    press(page, "Undo")
    expect(page.locator(".tally-turn")).to_have_text("Player 1’s turnTurn 1")

    page.set_viewport_size({"width": 320, "height": 1400})
    assert (overflow(page)[0], missing_icons(page)) == (0, [])
    assert violations(page) == []
