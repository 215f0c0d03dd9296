"""How long a worker waits between tasks, and how smooth the editor is with 100 boxes on a 24-megapixel photo."""

import argparse
import io
import json
import random
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from benchmarks.editor_peer import label_studio_task_page
from benchmarks.tables import print_table
from tests.browser.workpage import SENTENCE, WorkPage
from tests.sites import Site

WINDOW = {"width": 1280, "height": 800}
# From the next click to the frame after the one in which another photo is loaded and in the page.
STOPWATCH = """selector => {
    const shown = () => [...document.querySelectorAll(selector)].find(image => image.complete && image.naturalWidth);
    const before = shown().src;
    window.waited = new Promise(resolve => addEventListener("click", ({timeStamp}) => {
        const look = () => requestAnimationFrame(() => {
            if ((shown()?.src ?? before) === before) look();
            else setTimeout(() => resolve(performance.now() - timeStamp));
        });
        look();
    }, {capture: true, once: true}));
}"""
# One step of a gesture in each frame. Gives the times between the frames.
GESTURE = """async kind => {
    const surface = document.querySelector(".surface");
    const {x, y} = surface.getBoundingClientRect();
    surface.setPointerCapture = () => {};  // Only a real pointer can be captured.
    const at = step => ({clientX: x + 300 + 2 * step, clientY: y + 200 + step, bubbles: true, isPrimary: true});
    const point = (name, step) => surface.dispatchEvent(
        new PointerEvent(name, {...at(step), buttons: 1, pointerType: "mouse", shiftKey: kind === "pan"}));
    const times = [];
    if (kind !== "zoom") point("pointerdown", 0);
    for (let step = 1; step <= 90; step++) {
        if (kind === "zoom") surface.dispatchEvent(new WheelEvent("wheel", {...at(0), deltaY: -8}));
        else point("pointermove", step);
        times.push(await new Promise(requestAnimationFrame));
    }
    if (kind !== "zoom") point("pointerup", 90);
    return times.slice(1).map((time, index) => time - times[index]);
}"""


def labels(names):
    sentences = [{"text": SENTENCE}]
    return "\n".join(json.dumps({"image": name, "sentences": sentences}) for name in names).encode()


def open_task(browser, admin, photos):
    slug = admin.new_project(
        photos | {"images.jsonl": labels(photos)}, sentences_per_image=0, unaided_share=0
    )
    return WorkPage(browser.new_page(viewport=WINDOW)).join(admin.invite(slug))


def draw_boxes(page, stage, count):
    place = page.locator(stage).first.bounding_box()
    x, y = place["x"] + place["width"] / 2, place["y"] + 100
    for step in range(count):
        page.mouse.move(x - 100 + 70 * step, y)
        page.mouse.down()
        page.mouse.move(x - 50 + 70 * step, y + 90, steps=3)
        page.mouse.up()


def wait_after_submit(page, photo_selector):
    page.wait_for_timeout(1000)  # No worker is quicker than this.
    page.evaluate(STOPWATCH, photo_selector)
    page.get_by_role("button", name="Submit").first.click()
    return page.evaluate("waited")


def code_size(page):
    files = page.evaluate(
        "performance.getEntriesByType('resource').map(file => [file.name, file.decodedBodySize])"
    )
    return sum(size for name, size in files if name.partition("?")[0].endswith((".js", ".css")))


def compare_waits(browser, admin, photos, peer):
    """The two pages take turns, so that both meet the same load on the machine."""
    ours = open_task(browser, admin, photos).page
    theirs = peer and label_studio_task_page(browser.new_page(viewport=WINDOW), *peer, photos, SENTENCE)
    waits = {"Sceneloom": (ours, [])} | ({"Label Studio": (theirs, [])} if theirs else {})
    for number in range(1, len(photos)):
        print(f"Task {number}", file=sys.stderr)
        draw_boxes(ours, ".surface", 3)
        waits["Sceneloom"][1].append(wait_after_submit(ours, ".surface img"))
        if theirs:
            theirs.wait_for_timeout(1000)
            theirs.keyboard.press("1")
            draw_boxes(theirs, ".konvajs-content", 1)
            waits["Label Studio"][1].append(wait_after_submit(theirs, "img[alt=image], img[alt=LS]"))
    for name, (page, times) in waits.items():
        yield {
            "Page": name,
            f"Submit to next image, median of {len(times)}": f"{statistics.median(times):,.0f} ms",
            "Longest": f"{max(times):,.0f} ms",
            "JS and CSS": f"{code_size(page) / 1000:,.0f} kB",
        }
        page.close()


def time_frames(browser, admin, photo):
    large = io.BytesIO()
    Image.open(io.BytesIO(photo)).convert("RGB").resize((6000, 4000)).save(large, "JPEG", quality=90)
    page = open_task(browser, admin, {"large.jpg": large.getvalue()}).page
    chance = random.Random(0)
    boxes = [[chance.randrange(limit) + 100 for limit in (5000, 3000, 800, 800)] for _ in range(100)]
    graph = {
        "objects": [{"name": f"thing {number}", "box": box} for number, box in enumerate(boxes)],
        "relations": [{"subject": number, "predicate": "near", "object": number + 1} for number in range(99)],
    }
    page.evaluate(
        """async graph => {
            const {sketchOf} = await import("/static/editor/sketch.js");
            const {call} = await import("/static/site/api.js");
            const url = `/api/v1/assignments/${document.querySelector("#task").dataset.task}/draft`;
            await call("PUT", url, {draft: {sketch: sketchOf(graph, false), at: 1, seconds: 0}});
        }""",
        graph,
    )
    page.reload()
    page.locator(".mark").nth(99).wait_for()
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy_seconds():
        return next(
            m["value"]
            for m in session.send("Performance.getMetrics")["metrics"]
            if m["name"] == "TaskDuration"
        )

    for kind in ("draw", "zoom", "pan"):
        page.wait_for_timeout(1500)
        before = busy_seconds()
        frames = page.evaluate(GESTURE, kind)
        busy = 1000 * (busy_seconds() - before) / len(frames)
        yield {
            "With 100 boxes on 24 megapixels": kind.capitalize(),
            "Main-thread CPU for a frame": f"{busy:.1f} ms",
            "Frames apart, median": f"{statistics.median(frames):.1f} ms",
            "95th percentile": f"{statistics.quantiles(frames, n=20)[-1]:.1f} ms",
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=Path, required=True, help="a folder of JPEG photos")
    parser.add_argument("--tasks", type=int, default=15)
    parser.add_argument(
        "--label-studio", nargs=3, metavar=("URL", "EMAIL", "PASSWORD"), help="a running one, to compare with"
    )
    options = parser.parse_args()
    photos = {
        path.name: path.read_bytes() for path in sorted(options.photos.glob("*.jpg"))[: options.tasks + 1]
    }
    with tempfile.TemporaryDirectory() as home, Site(home) as site, sync_playwright() as playwright:
        browser, admin = playwright.chromium.launch(executable_path=shutil.which("chromium")), site.admin()
        print_table(list(compare_waits(browser, admin, photos, options.label_studio)))
        print_table(list(time_frames(browser, admin, next(iter(photos.values())))))


if __name__ == "__main__":
    main()
