import io
import json

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.scenes.rooms.building import the


def picture(page):
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
    return np.array(Image.open(io.BytesIO(page.locator("canvas").screenshot())).convert("RGB"), int)


def red_pixels(image):
    return int((image[..., 0] > 2.5 * image[..., 1:].max(axis=2)).sum())


def test_a_visitors_room_is_drawn_beside_its_graph_and_can_be_turned_and_downloaded(site, new_page):
    page = new_page(base_url=site.url)
    page.goto("/rooms/?text=There is a desk with a notepad on it.")
    expect(page.get_by_role("img", name="notepad on desk")).to_be_visible()
    assert red_pixels(picture(page)) == 0

    text = page.get_by_label("Describe a room")
    text.fill("There is a red sofa. A unicorn is next to the sofa. There is a keyboard.")
    text.press("Enter")
    expect(page.get_by_text("Not shown: unicorn")).to_be_visible()
    expect(page.get_by_text("Added: desk")).to_be_visible()
    start = picture(page)
    assert red_pixels(start) > 2000

    page.get_by_role("img", name="sofa, red").hover()
    assert red_pixels(picture(page)) == 0

    canvas = page.locator("canvas")
    canvas.drag_to(canvas, source_position={"x": 300, "y": 200}, target_position={"x": 200, "y": 200})
    turned = picture(page)
    assert (turned != start).mean() > 0.2
    canvas.press("+")
    assert red_pixels(picture(page)) > red_pixels(turned)
    page.get_by_role("button", name="Reset the view").click()
    assert red_pixels(picture(page)) == red_pixels(start)

    page.get_by_role("button", name="Rearrange").click()
    page.wait_for_url("**seed=1")
    files = []
    for label in ("Download glTF", "Download JSON"):
        with page.expect_download() as download:
            page.get_by_role("link", name=label).click()
        files.append(download.value.path().read_bytes())
    room = json.loads(files[1])
    assert (files[0][:4], room["seed"], the(room, "sofa")["attributes"]) == (b"glTF", 1, ["red"])

    text.fill("a desk " * 2000)
    text.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("the limit is 10,000")
