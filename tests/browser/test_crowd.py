"""The paid crowd in a browser, on a site of its own whose Prolific is a mock."""

from decimal import Decimal
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.workpage import WorkPage
from tests.crowds import RIGHT, SPAM, dataset, varied
from tests.prolific_mock import API_TOKEN, STUDY, Prolific
from tests.sites import Site


@pytest.fixture(scope="module")
def prolific():
    with Prolific() as mock:
        yield mock


@pytest.fixture(scope="module")
def site(tmp_path_factory, prolific):
    with Site(tmp_path_factory.mktemp("crowd"), SCENELOOM_PROLIFIC_URL=prolific.url) as running:
        yield running


@pytest.fixture(scope="module")
def site_admin(site):
    return site.admin()


def fill_in(page, fields, button):
    for label, value in fields.items():
        field = page.get_by_label(label, exact=True)
        field.check() if value is True else field.fill(value)
    page.get_by_role("button", name=button, exact=True).click()


def test_a_worker_goes_from_prolific_through_consent_and_tasks_to_the_code_and_is_paid(
    site_admin, admin_page, new_page, prolific, serious_violations
):
    slug = site_admin.new_project(dataset("work", 3), sentences_per_image=0, unaided_share=0)
    site_admin.finish(site_admin.start_import(slug, dataset("gold", 1, RIGHT), gold=True))
    admin_page.goto(f"/p/{slug}/review/gold/")
    admin_page.get_by_text("Change", exact=True).click()
    fill_in(
        admin_page, {"In the qualification": True, "Explanation shown after it": "Box all of it."}, "Save"
    )
    assert serious_violations(admin_page) == []
    admin_page.goto(f"/p/{slug}/crowd/terms/")
    fill_in(admin_page, {"Pay for “Draw boxes”": "0.07", "Consent text": "We publish your labels."}, "Save")
    admin_page.get_by_role("link", name="Marketplaces").click()
    admin_page.get_by_role("link", name="Add a Prolific study").click()
    study = {
        "Tasks for each worker": "3",
        "Completion code": "C0MPLETE",
        "Study id": STUDY,
        "API token": API_TOKEN,
    }
    fill_in(admin_page, study | {"Accept only signed links": True}, "Save")
    prolific.study_url = admin_page.get_by_label("Study URL").input_value()

    page = new_page()
    work = WorkPage(page, 320)
    page.goto(f"{prolific.url}/start?participant=5a9d64f5f6dfdd0001eaa73d")
    expect(page.get_by_text("We publish your labels.")).to_be_visible()
    assert serious_violations(page) == []
    work.press("I agree")
    work.press("Skip the tutorial")
    for done in range(3):
        work.ready()
        expect(page.locator("#worker-bar")).to_contain_text(f"Earned {0.07 * done:.2f} USD")
        work.draw(*(thing["box"] for thing in RIGHT["objects"]))
        with page.expect_response("**/submit"):
            work.keys("Enter")
        if not done:
            expect(page.get_by_role("dialog", name="That is right")).to_contain_text("Box all of it.")
            work.press("Continue")
    expect(page.get_by_label("Your code")).to_have_value("C0MPLETE")
    page.get_by_role("link", name="Return to Prolific").click()
    expect(page.get_by_text("Submitted with C0MPLETE")).to_be_visible()
    assert {"/.well-known/study/jwks.json", "/api/v1/submissions/session0/"} <= set(prolific.asked)

    earnings = [
        Decimal(entry["amount"]) for entry in site_admin.get(f"projects/{slug}/ledger").json()["results"]
    ]
    admin_page.get_by_role("link", name="Bonus files").click()
    admin_page.get_by_role("button", name="Make a bonus file").click()
    with admin_page.expect_download() as download:
        admin_page.get_by_role("link", name="Download").click()
    participant, amount = Path(download.value.path()).read_text().split(",")
    assert (participant, Decimal(amount)) == ("5a9d64f5f6dfdd0001eaa73d", sum(earnings))
    assert earnings == [Decimal("0.07")] * 3
    fill_in(admin_page, {"I have paid it": True}, "Mark as paid")
    expect(admin_page.get_by_text("Nothing is owed")).to_be_visible()
    assert serious_violations(admin_page) == []


def ground(api, slug, graph):
    task = api.post(f"projects/{slug}/next", json={"kind": "ground"}).json()
    api.post(f"assignments/{task['id']}/submit", json={"graph": graph}).raise_for_status()


def test_a_reviewer_works_through_the_queue_by_keyboard(site_admin, admin_page, serious_violations):
    slug = site_admin.new_project(dataset("work", 4), sentences_per_image=0, suggestions=False)
    for graph in (varied("feeding"), SPAM, RIGHT):
        ground(site_admin, slug, graph)
    task = site_admin.post(f"projects/{slug}/next", json={"kind": "ground"}).json()
    site_admin.post(f"assignments/{task['id']}/report", json={"reason": "wrong"})
    page, keys = admin_page, admin_page.keyboard

    def waiting(count):
        expect(page.locator("#waiting")).to_have_text(f"{count} waiting")

    page.goto(f"/p/{slug}/review/")
    expect(page.get_by_text("Reported as wrong")).to_be_visible()
    keys.press("d")
    waiting(3)
    assert serious_violations(page) == []
    keys.press("f")
    page.locator("input.predicate").fill("sitting on")
    page.get_by_role("button", name="Save the fix").click()
    waiting(2)
    keys.press("a")
    waiting(1)
    keys.press("b")
    expect(page.get_by_text("Already accepted")).to_be_visible()
    keys.press("r")
    keys.type("A box is astray")
    keys.press("Enter")
    expect(page.locator("#said")).to_contain_text("Rejected")
    expect(page.get_by_text("Already accepted")).to_be_hidden()
    keys.press("g")
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()

    records = [image["record"] for image in site_admin.get(f"projects/{slug}/images").json()["results"]]
    assert [[r["predicate"] for r in record["relations"]] for record in records] == [["sit on"], [], [], []]
    log = site_admin.get(f"projects/{slug}/audit").json()["results"]
    assert [entry["note"] for entry in log if entry["action"] == "rejected"] == ["A box is astray"]
    assert log[-1]["action"] == "made gold"


def test_a_failed_gold_answer_is_shown_with_the_known_one_a_key_away(site, site_admin, admin_page):
    slug = site_admin.new_project(dataset("work", 1), sentences_per_image=0, suggestions=False)
    site_admin.finish(site_admin.start_import(slug, dataset("gold", 1, RIGHT), gold=True))
    worker = site.client(site.command("token", "sam", "--project", slug, "--role", "worker").stdout.strip())
    for _ in range(2):
        ground(worker, slug, SPAM)
    admin_page.goto(f"/p/{slug}/crowd/")
    admin_page.get_by_role("link", name="sam", exact=True).click()
    admin_page.get_by_role("row").filter(has_text="Gold: failed").get_by_role("link").click()
    expect(admin_page.get_by_text("A gold task, failed with 0%")).to_be_visible()
    admin_page.keyboard.press("c")
    expect(admin_page.get_by_text("The known answer, in place of")).to_be_visible()


def test_the_dashboard_follows_the_work_without_a_reload(site_admin, admin_page, serious_violations):
    slug = site_admin.new_project(dataset("work", 2), sentences_per_image=0, suggestions=False)
    admin_page.goto(f"/p/{slug}/crowd/")
    expect(admin_page.get_by_text("0 done in all")).to_be_visible()
    ground(site_admin, slug, RIGHT)
    expect(admin_page.get_by_role("img", name="Tasks finished: 1 in all")).to_be_visible()
    assert serious_violations(admin_page) == []
