"""From an empty installation to a downloaded dataset, as a researcher and a worker would go."""

import io
import json
import zipfile

from PIL import Image, ImageChops, ImageDraw
from playwright.sync_api import expect

from scenegraph.boxes import iou
from tests.browser.workpage import WorkPage, facts
from tests.sites import PASSWORD, Site
from tests.support import encoded

COLOURS = {"box": (220, 20, 20), "door": (20, 20, 220)}
SENTENCE = "a red box near a blue door"


def scene(size, box, door):
    picture = Image.new("RGB", size, "white")
    for (x, y, width, height), colour in zip((box, door), COLOURS.values(), strict=True):
        ImageDraw.Draw(picture).rectangle((x, y, x + width - 1, y + height - 1), colour)
    return picture


def lying_on_its_side(picture):
    """As a phone stores an upright photo."""
    exif = Image.Exif()
    exif[0x0112] = 6
    return encoded(picture.transpose(Image.Transpose.ROTATE_90), exif=exif, quality=95)


PHOTOS = {
    "small.png": encoded(scene((400, 300), (40, 150, 100, 80), (220, 30, 90, 200)), "PNG"),
    "turned.jpg": lying_on_its_side(scene((400, 800), (30, 600, 150, 120), (200, 100, 160, 400))),
    "large.jpg": encoded(scene((3000, 2000), (1900, 1200, 700, 500), (300, 200, 600, 1400))),
}


def where(picture, colour):
    """The corners of what has this colour."""
    masks = [
        band.point(lambda value, wanted=wanted: 255 * (abs(value - wanted) < 60))
        for band, wanted in zip(picture.convert("RGB").split(), colour, strict=True)
    ]
    return ImageChops.darker(masks[0], ImageChops.darker(*masks[1:])).getbbox()


def ground_by_eye(work):
    """Box the two shapes where they appear on the screen."""
    page = work.page
    expect(page.locator(".sentence")).to_have_text(SENTENCE)
    work.ready()
    page.locator(".surface img").evaluate("img => img.decode()")
    expect(page.get_by_text("Loading the photo")).to_be_hidden()
    stage = page.locator(".surface").bounding_box()
    seen = Image.open(io.BytesIO(page.screenshot(clip=stage)))
    for colour in COLOURS.values():
        left, top, right, bottom = where(seen, colour)
        work.drag((stage["x"] + left, stage["y"] + top), (stage["x"] + right, stage["y"] + bottom))
    work.submit()


def test_photos_go_in_and_a_dataset_with_the_right_boxes_comes_out(tmp_path, new_page):
    with Site(tmp_path / "home") as site:
        owner = new_page()
        owner.goto(site.setup_link)
        owner.get_by_label("Username").fill("ada")
        for field in owner.locator("input[type=password]").all():
            field.fill(PASSWORD)
        owner.get_by_role("button", name="Create the account").click()
        owner.get_by_label("Name your first project").fill("Shapes")
        owner.get_by_role("button", name="Create project").click()
        tabs = owner.get_by_role("navigation", name="Project")
        tabs.get_by_role("link", name="Import").click()
        files = [{"name": name, "mimeType": "image/*", "buffer": data} for name, data in PHOTOS.items()]
        owner.locator("#files").set_input_files(files)
        owner.get_by_role("link", name="Continue").click()
        tabs.get_by_role("link", name="People").click()
        owner.get_by_role("button", name="Make a link").click()

        work = WorkPage(new_page()).join(owner.get_by_label("Invite link").input_value())
        for _ in PHOTOS:
            work.describe(SENTENCE)
        expect(work.page.locator(".said")).to_have_text(SENTENCE)
        work.field.fill("The red box is near the blue door")
        work.keys("Enter")
        expect(work.prompt).to_contain_text("Say only the part that is new")
        work.press("Draw boxes")
        for _ in PHOTOS:
            ground_by_eye(work)

        tabs.get_by_role("link", name="Releases").click()
        owner.get_by_label("photos").check()
        owner.get_by_role("button", name="Make a release").click()
        owner.get_by_role("link", name="Continue").click()
        with owner.expect_download() as download:
            owner.get_by_role("link", name="Download").first.click()
        release = zipfile.ZipFile(download.value.path())

    def member(ending):
        return release.read(next(name for name in release.namelist() if name.endswith(ending)))

    records = [json.loads(line) for line in member("images.jsonl").splitlines()]
    assert {record["image"] for record in records} == PHOTOS.keys()
    for record in records:
        picture = Image.open(io.BytesIO(member(record["image"])))
        assert picture.size == (record["width"], record["height"])
        assert [sentence["text"] for sentence in record["sentences"]] == [SENTENCE]
        assert facts(record) == {"box is red", "door is blue", "box near door"}
        for thing in record["objects"]:
            left, top, right, bottom = where(picture, COLOURS[thing["name"]])
            assert iou(thing["box"], (left, top, right - left, bottom - top)) > 0.95
