"""How little it takes to ground a sentence, by mouse, by keyboard and by touch."""

from playwright.sync_api import expect

from scenegraph.boxes import iou
from tests.browser.workpage import HORSE, MAN, PHONE, SENTENCE, SHIRT, Study, WorkPage, facts, near

FACTS = {"shirt is red", "horse is brown", "man wear shirt", "man ride horse"}
AS_WORDED = FACTS - {"man wear shirt"} | {"man in shirt"}
OTHER_HORSE = [10, 10, 100, 80]
EARLIER = {
    "text": "a white horse far from a man, his shirt and his brown horse",
    "graph": {
        "objects": [
            {"name": "horse", "attributes": ["white"], "box": OTHER_HORSE},
            {"name": "man", "box": MAN},
            {"name": "shirt", "box": SHIRT},
            {"name": "horse", "attributes": ["brown"], "box": HORSE},
        ]
    },
}


def origins(graph, field="origin"):
    return [thing.get(field) for thing in graph["objects"]]


def test_three_drags_and_enter_ground_the_sentence(open_work):
    study, work = open_work()
    actions = work.count_actions()
    work.draw(MAN, SHIRT, HORSE)
    work.submit()
    assert actions() == 4
    graph = study.graph()
    assert facts(graph) in (FACTS, AS_WORDED)
    assert near(study.boxes(), [MAN, SHIRT, HORSE])
    assert origins(graph) == ["accepted"] * 3
    assert origins(graph, "box_origin") == ["manual"] * 3
    assert graph["models"] == ["parser-shipped"]


def test_two_keys_ground_it_when_the_suggested_boxes_are_right(open_work):
    study, work = open_work([EARLIER, SENTENCE])
    actions = work.count_actions()
    work.keys("Enter")
    work.submit()
    assert actions() == 2
    assert facts(study.graph()) in (FACTS, AS_WORDED)
    assert study.boxes() == [MAN, SHIRT, HORSE]
    assert origins(study.graph(), "box_origin") == ["accepted"] * 3
    assert len(study.record()["objects"]) == 4


def test_nineteen_actions_ground_it_with_suggestions_off(open_work):
    study, work = open_work(suggestions=False)
    page, actions = work.page, work.count_actions()
    for name, box in (("man", MAN), ("shirt", SHIRT), ("horse", HORSE)):
        work.word(name).click()
        work.draw(box)
    for name, attribute in (("shirt", "red"), ("horse", "brown")):
        page.get_by_label(f"Attributes of {name}").click()
        work.word(attribute).click()
    for predicate, target in (("in", "shirt"), ("riding", "horse")):
        work.word("man").click()
        work.press("Link")
        work.word(target).click()
        work.word(predicate).click()
    work.submit()
    assert actions() == 19
    graph = study.graph()
    assert facts(graph) == AS_WORDED
    assert near(study.boxes(), [MAN, SHIRT, HORSE])
    assert set(origins(graph)) == {relation["origin"] for relation in graph["relations"]} == {"manual"}
    assert "models" not in graph


def test_a_whole_task_is_done_by_keyboard_alone(open_work):
    study, work = open_work(["a red fire hydrant near a tree"], suggestions=False)
    page = work.page
    page.evaluate("addEventListener('pointerdown', () => { throw new Error('A pointer was used') })")

    def steer_box_to(target):
        work.keys("Space")
        step = 10 * 640 / page.locator(".surface img").bounding_box()["width"]
        now = work.shown_boxes()[-1]
        pairs = [("ArrowLeft", "ArrowRight"), ("ArrowUp", "ArrowDown")] * 2
        for side, (less, more) in enumerate(pairs):
            presses = round((target[side] - now[side]) / round(step))
            work.keys(*["Shift+" * (side > 1) + (more if presses > 0 else less)] * abs(presses))
        work.keys("Enter")

    hydrant, tree = [220, 230, 70, 120], [330, 140, 130, 160]
    work.keys("w", "ArrowRight", "ArrowRight", "Shift+ArrowRight", "Enter")
    steer_box_to(hydrant)
    work.keys("a", *"red", "Enter", "o", *"tree", "Enter")
    steer_box_to(tree)
    work.keys("1", "r", "2", *"near", "Enter")
    work.submit()
    assert facts(study.graph()) == {"fire hydrant is red", "fire hydrant near tree"}
    assert all(iou(*pair) > 0.8 for pair in zip(study.boxes(), [hydrant, tree], strict=True))


def test_a_whole_task_is_done_by_touch(open_work):
    study, work = open_work(browser=PHONE, suggestions=False)
    page = work.page
    for name, box in (("shirt", SHIRT), ("horse", HORSE)):
        work.word(name).tap()
        work.draw_by_finger(box)
    work.draw_by_finger(MAN)
    work.word("man").tap()
    page.get_by_role("button", name="Link it to another").tap()
    page.touchscreen.tap(*work.on_screen(460, 380))
    work.word("riding").tap()
    work.submit(page.get_by_role("button", name="Submit").tap)
    assert facts(study.graph()) == {"man ride horse"}
    assert near(study.boxes(), [SHIRT, HORSE, MAN], pixels=3)


def test_phrases_are_corrected_reversed_and_deleted_and_their_origins_say_so(open_work):
    study, work = open_work(["a man riding a brown horse"])
    page = work.page
    work.draw(MAN, HORSE)
    page.get_by_label("Name of object 1").fill("woman")
    page.get_by_label("Attributes of horse").fill("black, tall")
    page.get_by_role("button", name="Delete woman rid").click()
    expect(page.locator(".link")).to_have_count(0)
    work.keys("Control+z")
    page.get_by_role("button", name="Reverse").click()
    page.get_by_label("Relation from horse to woman").fill("carrying")
    work.keys("Enter", "Control+z", "Control+Shift+z")
    expect(page.locator(".graph")).to_contain_text("carrying")
    work.submit()
    graph = study.graph()
    assert facts(graph) == {"horse is black", "horse is tall", "horse carry woman"}
    assert origins(graph) == ["edited", "accepted"]
    assert graph["objects"][1]["attribute_origins"] == ["edited", "manual"]
    assert graph["relations"][0]["origin"] == "edited"


def test_plurals_are_boxed_one_by_one_or_as_a_group_and_one_key_says_not_in_the_picture(open_work):
    study, work = open_work(["boys wearing caps", "three sheep near a dog"])
    boys, caps = [[50, 100, 150, 300], [400, 100, 150, 300]], [[440, 105, 70, 40], [90, 105, 70, 40]]
    work.keys("e")
    work.draw(*boys)
    work.keys("Enter", "e")
    work.draw(*caps)
    work.press("No more")
    expect(work.page.locator(".tag")).to_have_text(["boy 1", "boy 2", "cap 3", "cap 4"])
    work.submit()
    assert near(study.boxes(0), boys + caps)
    assert {(link["subject"], link["object"]) for link in study.graph(0)["relations"]} == {(0, 3), (1, 2)}

    expect(work.prompt).to_contain_text("around all the sheep")
    work.draw(HORSE)
    work.keys("x")
    work.submit()
    sheep, dog = study.graph(1)["objects"]
    assert (sheep["count"], dog["absent"]) == (3, True)


def test_no_member_of_a_plural_is_left_without_the_relation_that_the_sentence_gives_it(open_work):
    study, work = open_work(["two girls holding two cats"])
    # Both cats overlap the first girl most.
    for boxes in ([50, 50, 250, 400], [350, 50, 200, 400]), ([60, 300, 100, 80], [220, 200, 150, 80]):
        work.keys("e")
        work.draw(*boxes)
    work.submit()
    assert {(link["subject"], link["object"]) for link in study.graph()["relations"]} == {
        (0, 2),
        (0, 3),
        (1, 3),
    }
    assert set(origins(study.graph())) == {"accepted"}


def test_with_no_suggestion_an_earlier_box_is_reused_by_a_click_or_a_key(open_work):
    study, work = open_work([EARLIER, "a rider on a pony"], unaided_share=1)
    expect(work.page.locator(".thing, .mark")).to_have_count(0)
    work.word("rider").click()
    work.click(250, 80)
    work.word("pony").click()
    work.keys("c", "c", "c", "c", "Enter")
    work.submit()
    assert study.boxes() == [MAN, OTHER_HORSE]
    assert len(study.record()["objects"]) == 4


def test_one_key_cycles_through_the_detectors_boxes_and_a_nudge_is_an_edit(site, site_admin, new_page):
    study = Study(site_admin, ["a horse"])
    parse = {"objects": [{"name": "horse", "span": [2, 7], "candidates": [OTHER_HORSE, HORSE]}]}
    site.python(
        "import time\n"
        "from annotation.models.images import Sentence\n"
        "from scenegraph.graph import SceneGraph\n"
        f"parse = SceneGraph.from_dict({parse | {'models': ['parser-shipped', 'detector']}})\n"
        f"parsed = Sentence.objects.filter(image__project__slug={study.slug!r}).exclude(parse=None)\n"
        "while not parsed.update(parse=parse): time.sleep(0.1)"
    )
    work = WorkPage(new_page()).join(study.link)
    assert near(work.shown_boxes(), [OTHER_HORSE])
    work.keys("c", "ArrowRight", "Enter")
    work.submit()
    assert near(study.boxes(), [[HORSE[0] + 8, *HORSE[1:]]])
    assert origins(study.graph(), "box_origin") == ["edited"]
    assert study.graph()["models"] == ["parser-shipped", "detector"]
