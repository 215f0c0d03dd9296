"""Nothing that a worker has done is ever lost, and nothing is stored twice."""

from playwright.sync_api import expect

from tests.browser.workpage import HORSE, MAN, SENTENCE, SHIRT, WorkPage, near

BOXES = [MAN, SHIRT, HORSE]


def reopen(work):
    """Close the tab, and open the same address in another."""
    address, context = work.page.url, work.page.context
    work.page.close()
    page = context.new_page()
    page.goto(address)
    return WorkPage(page).ready()


def test_boxes_are_back_after_closing_the_tab_at_once(open_work):
    study, work = open_work()
    work.page.context.route("**/draft", lambda route: route.abort())
    work.draw(MAN)
    # The notice comes in the middle of a drag, and must not move the photo.
    start, end = work.corners(SHIRT)
    work.page.mouse.move(*start)
    work.page.mouse.down()
    expect(work.page.get_by_text("The server can't be reached")).to_be_visible()
    work.page.mouse.move(*end)
    work.page.mouse.up()
    work.draw(HORSE)
    work = reopen(work)
    assert near(work.shown_boxes(), BOXES)
    work.submit()
    assert near(study.boxes(), BOXES)


def test_the_personal_link_brings_the_draft_to_another_device(open_work, new_page):
    _, work = open_work()
    work.draw(MAN, SHIRT)
    expect(work.page.locator("#saved")).to_have_text("Saved")
    elsewhere = WorkPage(new_page())
    elsewhere.page.goto(work.page.get_by_label("Your personal link").input_value())
    assert near(elsewhere.ready().shown_boxes(), [MAN, SHIRT])
    expect(elsewhere.prompt).to_contain_text("horse")


def test_the_next_task_is_ready_and_answers_wait_out_a_dropped_network(open_work):
    study, work = open_work([SENTENCE, "a tall tree"])
    page = work.page
    work.wait_for_task_ahead()
    work.draw(*BOXES)
    page.context.set_offline(True)
    work.keys("Enter")
    expect(work.prompt).to_contain_text("tree")
    expect(page.locator(".surface img")).to_have_js_property("naturalWidth", 640)
    work.draw(MAN)
    work.keys("Enter")
    expect(page.get_by_text("The server can't be reached")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("Nothing left to do")).to_be_visible()
    assert near(study.boxes(0), BOXES) and near(study.boxes(1), [MAN])


def test_an_answer_whose_receipt_was_lost_is_sent_again_on_the_next_visit_and_stored_once(open_work):
    study, work = open_work([], sentences_per_image=5)

    def lose_the_receipt(route):
        route.fetch()
        route.abort()

    work.page.route("**/submit", lose_the_receipt, times=1)
    work.field.fill("a kite in the sky")
    work.keys("Enter")
    expect(work.page.get_by_text("The server can't be reached")).to_be_visible()
    work = reopen(work)
    expect(work.field).to_have_value("")
    assert [sentence["text"] for sentence in study.record()["sentences"]] == ["a kite in the sky"]


def test_work_survives_an_expired_login(open_work):
    study, work = open_work()
    page = work.page
    work.draw(*BOXES)
    page.context.clear_cookies()
    work.keys("Enter")
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Log in again").click()
    WorkPage(popup.value).ready().page.close()
    expect(page.get_by_text("Nothing left to do")).to_be_visible()
    expect(page.get_by_text("Your login has expired")).to_be_hidden()
    assert near(study.boxes(), BOXES)


def test_work_survives_a_lease_that_went_to_someone_else(open_work, site):
    study, work = open_work()
    work.draw(*BOXES)
    expect(work.page.locator("#saved")).to_have_text("Saved")
    site.python(
        "from annotation.models.tasks import Slot\n"
        f"Slot.objects.filter(project__slug={study.slug!r}).update(leased_until='2000-01-01 00:00Z')"
    )
    assert study.admin.post(f"projects/{study.slug}/next", json={"kind": "ground"}).status_code == 200
    work = reopen(work)
    assert near(work.shown_boxes(), BOXES)
    with work.page.expect_response("**/submit") as answered:
        work.keys("Enter")
    assert answered.value.json()["state"] == "surplus"
    expect(work.page.locator(".idle")).to_be_visible()


def test_a_label_that_the_owner_merges_in_the_meantime_is_taken(open_work):
    study, work = open_work(["a sofa"])
    work.draw(HORSE)
    alias = {"kind": "object", "label": "sofa", "target": "couch"}
    study.admin.post(f"projects/{study.slug}/aliases", json=alias).raise_for_status()
    work.submit()
    assert study.graph()["objects"][0]["name"] == "couch"


def test_activity_with_no_change_extends_the_lease_and_idle_time_is_not_counted(open_work):
    _, work = open_work(["a horse"])
    page = work.page
    page.clock.install()
    page.reload()
    work.ready().page.mouse.move(300, 300)
    page.clock.fast_forward("00:10")
    page.mouse.move(310, 300)
    page.clock.fast_forward("05:00")
    with page.expect_response("**/draft") as renewed:
        page.mouse.move(320, 300)
    assert renewed.value.ok
    work.draw(HORSE)
    with page.expect_request("**/submit") as sent:
        work.keys("Enter")
    assert 10 <= sent.value.post_data_json["active_seconds"] < 300


def test_an_answer_refused_in_the_background_comes_back_and_the_next_task_keeps_its_draft(open_work):
    study, work = open_work(["a horse", "a tall tree"])
    page = work.page
    work.wait_for_task_ahead()
    work.draw(HORSE)
    page.get_by_label("Attributes of horse").fill(", ".join(f"colour {number}" for number in range(31)))
    held = []
    page.route("**/submit", lambda route: held.append(route), times=1)
    work.keys("Enter", "Enter")
    expect(work.prompt).to_contain_text("tree")
    work.draw(MAN)
    work.until(lambda: held)
    held[0].continue_()
    expect(work.prompt).to_contain_text("“horse” has more than 30 attributes")
    page.get_by_label("Attributes of horse").fill("brown")
    work.keys("Enter")
    work.submit()
    expect(page.locator(".sentence")).to_have_text("a tall tree")
    work.submit()
    assert near(study.boxes(0), [HORSE]) and near(study.boxes(1), [MAN])


def test_a_task_given_back_by_another_tab_is_leased_again_with_its_draft(open_work):
    study, work = open_work(["a horse"])
    work.draw(HORSE)
    first = work.task
    work.page.evaluate(
        "async id => (await import('/static/site/api.js')).call('POST', `/api/v1/assignments/${id}/return`)",
        first,
    )
    work.keys("Enter")
    expect(work.page.locator("#task")).not_to_have_attribute("data-task", first)
    work.ready().submit()
    assert near(study.boxes(), [HORSE])
