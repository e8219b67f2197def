"""The page of a real board, on a phone."""

from playwright.sync_api import expect

from jungleboard.engine.fever.tiles import parse_tile
from tests.browser.conftest import check
from tests.browser.test_play import from_the_menu, named, says
from tests.pages import press_help, real_board
from tests.positions import LION, STARTED


def test_it_watches_is_paired_names_and_corrects_a_tile_and_enrols(browse, store_path):
    with real_board(store_path, STARTED) as rig:
        page = browse(rig.port, "phone")
        assert named(page, "Undo").count() == 0
        named(page, "Pair this phone").click()
        expect(page.locator(".code li")).to_have_count(3)
        check(page)
        press_help(rig, [seat.get_attribute("data-seat") for seat in page.locator(".code li").all()])
        rig.circuit.pn532.plug(False)
        says(page, "pad-gone")
        named(page, "Put right").click()
        named(page, "Name a tile instead of tapping it").click()
        named(page, "red lion").click()
        check(page)
        named(page, "white bird").click()
        says(page, "put-beside")
        rig.tabletop.put("1,0", rig.tabletop.loose_tile(parse_tile(LION)))
        expect(page.locator("#advice")).to_have_text("Turn over the tiles that blink.")
        check(page)
        named(page, "Put right").click()
        named(page, "The board has a tile wrong").click()
        page.locator('[data-site="1,0"]').click()
        for face in ("red lion", "yellow bird"):
            named(page, face).click()
        expect(page.locator('[data-site="1,0"]')).to_have_attribute("data-piece", "red-lion/yellow-bird")
        rig.circuit.pn532.plug(True)
        named(page, "Pause").click()
        from_the_menu(page, "Health and backup")
        named(page, "Enrol them all again").click()
        expect(page.locator("#controls")).to_contain_text("Tile 1 of 48")
        check(page)
        named(page, "Stop").click()
        from_the_menu(page, "Health and backup")
        named(page, "Unpair").click()
        expect(named(page, "Pair this phone")).to_be_visible()
        assert browse.errors == []
        page.close()
