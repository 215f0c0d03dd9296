"""Boxes go where the worker puts them, and stay there."""

from playwright.sync_api import expect

from tests.browser.workpage import HORSE, MAN, PHONE, SENTENCE, SHIRT, Study, WorkPage, facts, near

# How far the last box's centre is from its place on the photo, straight after a small zoom.
ZOOM_A_LITTLE = """async boxes => {
    const { Editor } = await import("/static/editor/editor.js");
    const image = { url: document.querySelector(".surface img").src, width: 640, height: 480 };
    const graph = { objects: boxes.map(box => ({ name: "cup", box })), relations: [] };
    new Editor(document.querySelector("#task"), { image, sentence: "cups", graph }).stage.zoom(1.05);
    const place = selector => [...document.querySelectorAll(selector)].at(-1).getBoundingClientRect();
    const [photo, outline, [x, , width]] = [place(".surface img"), place(".outline"), boxes.at(-1)];
    return Math.abs(outline.x + outline.width / 2 - photo.x - (x + width / 2) * photo.width / 640);
}"""


def test_a_box_drawn_inside_another_is_new_and_a_click_picks_the_inner_one(open_work):
    study, work = open_work(suggestions=False)
    work.draw(MAN)
    work.keys(*"man", "Enter")
    work.draw(SHIRT)
    work.keys(*"shirt", "Enter")
    assert near(work.shown_boxes(), [MAN, SHIRT])
    work.click(250, 300)
    work.press("Link")
    work.click(310, 165)
    work.keys(*"in", "Enter")
    work.submit()
    assert facts(study.graph()) == {"man in shirt"}
    assert near(study.boxes(), [MAN, SHIRT])


def test_dragging_one_edge_leaves_a_hidden_one_where_it_was(open_work):
    study, work = open_work(["a horse"])
    work.draw(HORSE)
    work.page.mouse.move(*work.on_screen(520, 330))
    for _ in range(3):
        work.page.mouse.wheel(0, -200)
    work.page.wait_for_function("() => document.querySelector('.outline').getBBox().x < -500")
    work.drag(work.on_screen(520, 320), work.on_screen(490, 325))
    work.submit()
    assert near(study.boxes(), [[140, 220, 350, 220]], pixels=1)


def test_a_box_moves_by_its_name_and_stops_at_the_photos_edge(open_work):
    study, work = open_work(["a horse"])
    work.drag(work.on_screen(500, 300), work.on_screen(700, 490))
    assert near(work.shown_boxes(), [[500, 300, 140, 180]])
    work.drag(work.on_screen(520, 290), work.on_screen(-50, 190))
    work.submit()
    assert near(study.boxes(), [[0, 200, 140, 180]])


def test_boxes_stay_put_with_a_slow_photo_a_narrow_window_and_browser_zoom(site_admin, new_page):
    study = Study(site_admin, [SENTENCE], size=(3000, 2000))
    # At 90% zoom a window has more CSS pixels, and each is 0.9 of the screen's.
    page = new_page(viewport={"width": 1422, "height": 889}, device_scale_factor=0.9)
    held = []
    page.route("**/photos/*-preview.jpg", lambda route: held.append(route))
    work = WorkPage(page, 3000).join(study.link)
    boxes = [[4 * side for side in box] for box in (MAN, SHIRT, HORSE)]
    expect(page.get_by_text("Loading the photo")).to_be_visible()
    work.draw(boxes[0])
    work.until(lambda: held)
    held[0].continue_()
    expect(page.get_by_text("Loading the photo")).to_be_hidden()
    work.draw(boxes[1])
    page.set_viewport_size({"width": 711, "height": 889})
    page.wait_for_function("() => document.querySelector('.surface img').width < 711")
    assert near(work.shown_boxes(), boxes[:2], pixels=6)
    work.draw(boxes[2])

    work.keys("+", "+", "+", "+")
    page.wait_for_function("() => document.querySelector('.surface img').naturalWidth === 3000")
    assert near(work.shown_boxes(), boxes, pixels=6)
    work.submit()
    assert near(study.boxes(), boxes, pixels=6)


def test_many_boxes_keep_to_the_photo_during_a_zoom_and_after_it(open_work):
    boxes = [[20 + 70 * (n % 8), 20 + 80 * (n // 8), 50, 60] for n in range(40)]
    _, work = open_work(["a horse"])
    drift = work.page.evaluate(ZOOM_A_LITTLE, boxes)
    assert drift < 1
    expect(work.page.locator(".surface > svg")).to_have_css("transform", "none")
    assert near(work.shown_boxes(), boxes, pixels=1)


def test_a_pinch_neither_draws_nor_moves_a_box(open_work):
    study, work = open_work(["a horse"], browser=PHONE)
    work.draw_by_finger(HORSE)
    before = work.page.locator(".surface img").bounding_box()["width"]
    # The first finger lands on the box's edge, and has begun to drag it when the second comes down.
    x, y = work.on_screen(140, 300)
    work.fingers(
        [(x, y)],
        [(x + 20, y)],
        [(x + 20, y), (x + 90, y)],
        [(x - 20, y), (x + 130, y)],
        [(x - 40, y), (x + 150, y)],
    )
    assert work.page.locator(".surface img").bounding_box()["width"] > 2 * before
    assert near(work.shown_boxes(), [HORSE], pixels=3)
    work.submit(work.page.get_by_role("button", name="Submit").tap)
    assert near(study.boxes(), [HORSE], pixels=3)


def test_a_tap_straight_after_a_quick_stroke_counts(open_work):
    _, work = open_work(["a man riding a horse"], browser=PHONE)
    work.draw_by_finger([100, 20, 300, 400])
    work.page.get_by_role("button", name="Not in the picture").tap()
    expect(work.page.locator(".word.absent")).to_have_text("horse")


def test_an_unfinished_graph_is_refused_with_its_cause_and_the_culprit_selected(open_work):
    study, work = open_work(suggestions=False)
    page = work.page
    work.keys("Enter")
    expect(work.prompt).to_contain_text("The graph is empty")
    work.word("man").click()
    work.draw([100, 100, 200, 0])
    work.word("horse").click()
    work.draw(HORSE)
    work.keys("2", "Enter")
    expect(work.prompt).to_contain_text("“man” has no box")
    expect(page.locator(".selected .name")).to_have_value("man")
    work.draw(MAN, SHIRT)
    work.keys("Enter", "1", "Enter")
    expect(work.prompt).to_contain_text("This box has no name")
    expect(page.get_by_label("Name of object 3")).to_be_focused()
    work.keys(*"shirt", "Enter", "r", "1", "Enter", "Enter")
    expect(work.prompt).to_contain_text("This relation has no words")

    # Deleting an object takes its relations with it, so none can point at a missing one.
    work.keys("Escape", "3", "Delete")
    work.submit()
    assert (len(study.boxes()), study.graph()["relations"]) == (2, [])
