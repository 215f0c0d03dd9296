"""The worker's page, driven as a person would drive it. Boxes are in the photo's pixels."""

import io
import json

from PIL import Image
from playwright.sync_api import expect

from tests.sites import wait_for

SENTENCE = "a man in a red shirt riding a brown horse"
MAN, SHIRT, HORSE = [240, 60, 140, 260], [270, 120, 80, 90], [140, 220, 380, 220]
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}


def near(boxes, wanted, pixels=2):
    return len(boxes) == len(wanted) and all(
        abs(ours - theirs) <= pixels
        for pair in zip(boxes, wanted, strict=True)
        for ours, theirs in zip(*pair, strict=True)
    )


def facts(graph):
    """A graph's attributes and relations in words."""
    names = [thing["name"] for thing in graph["objects"]]
    return {f"{thing['name']} is {label}" for thing in graph["objects"] for label in thing["attributes"]} | {
        f"{names[r['subject']]} {r['predicate']} {names[r['object']]}" for r in graph["relations"]
    }


class Study:
    """A project with one photo. A sentence is a text, or a record with `text` and `graph`."""

    def __init__(self, admin, sentences, size=(640, 480), **settings):
        records = [{"text": sentence} if isinstance(sentence, str) else sentence for sentence in sentences]
        line = json.dumps({"image": "photo.jpg", "sentences": records})
        settings = {"unaided_share": 0, "sentences_per_image": 0} | settings
        photo = io.BytesIO()
        Image.new("RGB", size, "teal").save(photo, "JPEG")
        self.admin = admin
        self.slug = admin.new_project(
            {"photo.jpg": photo.getvalue(), "images.jsonl": line.encode()}, **settings
        )
        self.link = admin.invite(self.slug)

    def record(self):
        return self.admin.get(f"projects/{self.slug}/images").json()["results"][0]["record"]

    def graph(self, sentence=-1):
        return self.record()["sentences"][sentence]["graph"]

    def boxes(self, sentence=-1):
        return [thing.get("box") for thing in self.graph(sentence)["objects"]]


class WorkPage:
    def __init__(self, page, width=640):
        self.page, self.width = page, width
        self.prompt = page.locator(".prompt p")
        self.boxes = page.locator(".mark:not(.loose)")
        self.field = page.get_by_label("Your sentence")
        self._touch = None
        self._requests = []
        page.on("requestfinished", lambda request: self._requests.append(request))

    def until(self, condition):
        """Playwright runs a test's handlers only while it is being called."""
        wait_for(lambda: self.page.evaluate("true") and condition())

    def wait_for_task_ahead(self):
        self.until(lambda: any(r.url.endswith("/next") and r.post_data_json["ahead"] for r in self._requests))

    def join(self, link, tutorial=False):
        self.page.goto(link)
        self.page.locator("main button.primary").click()
        self.press("Practise for a minute" if tutorial else "Skip the tutorial")
        return self.ready()

    def ready(self):
        expect(self.page.locator("#task:not([inert]) :is(.editor, .idle)")).to_be_visible()
        return self

    @property
    def task(self):
        return self.page.locator("#task").get_attribute("data-task")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def count_actions(self):
        """Gives a function that says how many times a button or key has gone down since now."""
        self.page.evaluate(
            """() => {
                window.actions = 0;
                for (const name of ["pointerdown", "keydown", "wheel"]) addEventListener(name, () => actions++, true);
            }"""
        )
        return lambda: self.page.evaluate("actions")

    def word(self, text):
        return self.page.locator(".sentence").get_by_role("button", name=text, exact=True).first

    def on_screen(self, x, y):
        """Where a pixel of the photo is, going by the <img> and not by the editor's own arithmetic."""
        place = self.page.locator(".surface img").evaluate("img => img.getBoundingClientRect().toJSON()")
        scale = place["width"] / self.width
        return place["x"] + x * scale, place["y"] + y * scale

    def drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=3)
        mouse.up()

    def corners(self, box):
        x, y, width, height = box
        return self.on_screen(x, y), self.on_screen(x + width, y + height)

    def draw(self, *boxes):
        for box in boxes:
            self.drag(*self.corners(box))

    def click(self, x, y):
        self.page.mouse.click(*self.on_screen(x, y))

    def fingers(self, *moments):
        """Put fingers down, move them through each moment's points, and lift them."""
        self._touch = self._touch or self.page.context.new_cdp_session(self.page)
        down = 0
        for points in moments:
            touches = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
            kind = "touchStart" if len(points) > down else "touchMove"
            self._touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
            down = len(points)
        self._touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def draw_by_finger(self, *boxes):
        for box in boxes:
            start, end = self.corners(box)
            self.fingers([start], [end], [end])

    def shown_boxes(self):
        """The boxes as they lie over the photo."""
        (left, top), (right, _) = self.on_screen(0, 0), self.on_screen(self.width, 0)
        scale = (right - left) / self.width
        places = self.boxes.locator(".outline").evaluate_all(
            """outlines => outlines.map(outline => {
                const [box, origin] = [outline.getBBox(), outline.getScreenCTM()];
                return [box.x + origin.e, box.y + origin.f, box.width, box.height];
            })"""
        )
        return [[(x - left) / scale, (y - top) / scale, w / scale, h / scale] for x, y, w, h in places]

    def submit(self, act=None):
        """Submit by Enter, or by `act`, and wait until the server has it."""
        with self.page.expect_response("**/submit") as answered:
            act() if act else self.keys("Enter")
        assert answered.value.ok, answered.value.text()
        self.ready()

    def describe(self, text):
        self.field.fill(text)
        self.submit()
