"""Describing, the tutorial, the page's quiet states, and what it costs to load and to use."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.workpage import HORSE, MAN, PHONE, SENTENCE, SHIRT, Study, WorkPage, facts
from tests.sites import wait_for

GROUNDED = {
    "text": "a man riding a brown horse",
    "graph": {
        "objects": [{"name": "man", "box": MAN}, {"name": "horse", "attributes": ["brown"], "box": HORSE}],
        "relations": [{"subject": 0, "predicate": "riding", "object": 1}],
    },
}


@pytest.mark.parametrize("socket", [True, False], ids=["socket", "http"])
def test_a_copy_is_marked_while_it_is_typed_and_refused_with_its_text_kept(site_admin, new_page, socket):
    study, page = Study(site_admin, [GROUNDED], sentences_per_image=5), new_page()
    if not socket:
        page.route_web_socket("**/describe", lambda connection: connection.close())
    work = WorkPage(page).join(study.link)
    if socket:
        page.route("**/check", lambda route: route.abort())
    work.field.fill("🐴 The man rides the brown horse")
    expect(work.prompt).to_contain_text("Too close")
    expect(page.locator(".writing mark")).to_have_text(["man", "rides", "brown", "horse"])
    expect(page.locator(".nearest mark")).to_have_text(["man", "riding", "brown", "horse"])
    work.keys("Enter")
    expect(work.prompt).to_contain_text("That is too close to an earlier sentence")
    expect(work.field).to_have_value("🐴 The man rides the brown horse")
    expect(work.field).to_be_focused()
    work.describe("a <b>white</b> fence")
    expect(page.locator(".said li")).to_have_text(["a <b>white</b> fence", GROUNDED["text"]])


def test_anothers_sentence_appears_live_and_a_paraphrase_gets_a_hint_but_goes_in(open_work):
    study, work = open_work([GROUNDED], sentences_per_image=5)
    page = work.page
    task = study.admin.post(f"projects/{study.slug}/next", json={"kind": "describe"}).json()
    study.admin.post(f"assignments/{task['id']}/submit", json={"text": "clouds above a barn"})
    expect(page.locator(".said")).to_contain_text("clouds above a barn")
    page.get_by_label("Shade what has been described").check()
    expect(page.locator(".mark")).to_have_text(["man", "horse"])
    work.field.fill("a person is riding an animal")
    expect(work.prompt).to_contain_text("This may add nothing new")
    work.submit()
    assert len(study.record()["sentences"]) == 3


def test_a_sentence_survives_a_reload_and_so_does_the_fact_that_it_was_pasted(open_work):
    _, work = open_work([], sentences_per_image=1)
    work.field.fill("a kite in the sky")
    work.keys("Control+a", "Control+x", "Control+v")
    work.page.reload()
    expect(work.ready().field).to_have_value("a kite in the sky")
    with work.page.expect_request("**/submit") as sent:
        work.keys("Enter")
    assert sent.value.post_data_json["pasted"] is True
    expect(work.prompt).to_contain_text("Drag a box around the kite")


def test_the_first_visit_has_the_personal_link_the_instructions_and_a_tutorial(site_admin, new_page):
    study, page = Study(site_admin, [SENTENCE], instructions="Ignore <i>shadows</i>."), new_page()
    page.goto(study.link)
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("dialog")).to_contain_text("Ignore <i>shadows</i>.")
    expect(page.get_by_label("Your personal link")).to_have_value(re.compile("/resume/"))
    work, coach = WorkPage(page, 800), page.locator("#coach")
    work.press("Practise for a minute")
    work.field.fill("a white fence")
    work.keys("Enter")
    work.draw([300, 300, 300, 180])
    expect(coach).to_contain_text("should hug the whole ball")
    work.keys("Control+z")
    work.draw([380, 360, 80, 80], [130, 50, 350, 380])
    expect(coach).to_contain_text("There is no dog")
    work.press("Not in the picture")
    work.press("Reverse tree under ball")
    expect(coach).to_contain_text("6 of 6")
    work.keys("Enter")
    expect(page.locator(".sentence")).to_have_text(SENTENCE)
    assert study.graph() is None

    page.reload()
    work.ready().keys("?")
    expect(page.get_by_role("dialog", name="Instructions")).to_contain_text("Ignore <i>shadows</i>.")


def test_skipping_and_reporting_lead_on_and_an_empty_page_says_why(open_work):
    study, work = open_work(["a horse", "something rude"])
    page = work.page
    work.press("Skip")
    expect(page.locator(".sentence")).to_have_text("something rude")
    work.press("Report")
    page.get_by_label("It is offensive").check()
    work.press("Send the report")
    expect(page.get_by_role("heading", name="You have done your share")).to_be_visible()
    assert [sentence["text"] for sentence in study.record()["sentences"]] == ["a horse"]
    study.admin.patch(f"projects/{study.slug}", json={"collecting": False})
    work.press("Check again")
    expect(page.get_by_text("isn't giving out tasks")).to_be_visible()


def test_held_tasks_are_not_called_finished_and_leaving_gives_back_the_one_fetched_ahead(open_work, new_page):
    study, work = open_work(["a horse", "a tall tree"])
    work.wait_for_task_ahead()
    work.draw(HORSE)
    second = WorkPage(new_page()).join(study.link)
    expect(second.page.get_by_text(re.compile(r"held by others\. Try again in \d+ minutes"))).to_be_visible()
    work.page.goto("about:blank")

    def given_a_task():
        second.press("Check again")
        return second.ready().task

    wait_for(given_a_task)
    expect(second.page.locator(".sentence")).to_have_text("a tall tree")


def test_labels_complete_from_the_projects_own(open_work):
    _, work = open_work([GROUNDED, "a horse"])
    expect(work.page.locator("#labels-predicate option").first).to_have_attribute("value", "ride")
    offered = "field => [...field.list.options].map(option => option.value)"
    assert work.page.get_by_label("Name of object 1").evaluate(offered) == ["man", "horse"]


@pytest.mark.parametrize(
    "browser_options", [{}, PHONE | {"color_scheme": "dark"}], ids=["desktop", "dark phone"]
)
def test_the_pages_are_light_and_accessible(site_admin, new_page, serious_violations, browser_options):
    study = Study(site_admin, [GROUNDED, SENTENCE], sentences_per_image=3, instructions="Be exact.")
    page = new_page(**browser_options)
    work = WorkPage(page)
    page.goto(study.link)
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    assert not serious_violations(page)
    work.press("Practise for a minute")
    expect(work.field).to_be_visible()
    assert not serious_violations(page)
    work.press("Skip the tutorial")
    expect(page.locator(".said")).to_contain_text(SENTENCE)
    work.field.fill(GROUNDED["text"])
    expect(work.prompt).to_contain_text("Too close")
    assert not serious_violations(page)
    work.press("Draw boxes")
    expect(work.prompt).to_contain_text("Is this box right for man")
    assert not serious_violations(page)
    for button in ("Help", "Report"):
        work.press(button)
        assert not serious_violations(page)
        work.keys("Escape")
    expect(page.locator(".surface")).to_be_focused()
    work.keys("Enter")
    work.draw(SHIRT)
    work.keys("Enter")
    assert not serious_violations(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    work.submit()
    assert "man ride horse" in facts(study.graph())
    work.press("Draw boxes")
    expect(page.locator(".idle")).to_be_visible()
    assert not serious_violations(page)

    loaded = page.evaluate(
        "performance.getEntriesByType('resource').map(file => [file.name, file.decodedBodySize])"
    )
    assert 50_000 < sum(size for name, size in loaded if name.endswith((".js", ".css"))) <= 150_000
