"""The browser's clock starts at the fixed instant, and its seeded salts never repeat."""

from tests.support.pinning import pin_entropy

DRAW_SALT = "crypto.getRandomValues(new Uint8Array(16)).join()"


def test_the_browser_has_the_pinned_date(new_page):
    page = new_page()
    page.goto("/")
    dates = page.evaluate("[new Date(), new Date(Date.now())].map(date => date.toDateString())")
    assert dates == ["Mon Jan 04 2027"] * 2


def test_salts_follow_the_seed_and_differ_after_a_reload(new_page):
    def draw_salts():
        pin_entropy("seed")
        page = new_page()
        page.goto("/privacy/")
        first_salt = page.evaluate(DRAW_SALT)
        page.reload()
        return first_salt, page.evaluate(DRAW_SALT)

    salts = draw_salts()
    assert salts == draw_salts()
    assert salts[0] != salts[1]
