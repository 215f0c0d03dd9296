import json

import pytest
from playwright.sync_api import expect

from tests.retrieval.toy import graph
from tests.support import photo


@pytest.fixture(scope="module")
def pets(site_admin):
    """A public project: a dog chasing a cat, a cat chasing a dog, and thirty birds."""
    graphs = {
        "chase.jpg": graph("( dog , chase , cat )", dog=(10, 20, 100, 90), cat=(180, 60, 80, 60)),
        "<b>revenge.jpg": graph("( cat , chase , dog )", dog=(150, 20, 100, 90), cat=(10, 60, 80, 60)),
    } | {f"bird{n}.jpg": graph("( bird , on , branch )", bird=(0, 0, 20 + n, 30)) for n in range(30)}
    labels = "\n".join(json.dumps({"image": name, **one.to_dict()}) for name, one in graphs.items())
    files = {name: photo() for name in graphs} | {"images.jsonl": labels.encode()}
    return f"/p/{site_admin.new_project(files, public_search=True)}/search/"


@pytest.fixture
def page(site, pets, new_page):
    visitor = new_page(base_url=site.url)
    visitor.goto(pets)
    return visitor


def cards(page):
    return page.get_by_role("list", name="Results").get_by_role("listitem")


def test_results_follow_the_sentence_and_the_edited_graph_and_a_link_keeps_both(
    page, new_page, serious_violations
):
    page.get_by_role("searchbox").press_sequentially("a dog chasing a cat")
    expect(page.get_by_text("1 exact match, then near ones")).to_be_visible()
    expect(cards(page).first).to_contain_text("chase.jpg")
    expect(cards(page).first).to_contain_text("Annotated")
    expect(cards(page).first.locator(".object-1 .box")).to_have_attribute("x", "180")
    expect(cards(page).nth(1)).to_contain_text("Missing: dog chase cat")

    page.get_by_text("Edit the graph").click()
    page.get_by_role("button", name="Reverse relation 1").click()
    expect(cards(page).first).to_contain_text("<b>revenge.jpg")
    assert serious_violations(page) == []
    page.get_by_label("Object 1: attributes").press_sequentially("brown")
    expect(cards(page).first).to_contain_text("Missing: brown dog")
    expect(page.get_by_label("Object 1: attributes")).to_be_focused()

    friend = new_page()
    friend.goto(page.url)
    expect(cards(friend).first).to_contain_text("<b>revenge.jpg")
    expect(cards(friend).first).to_contain_text("Missing: brown dog")
    expect(friend.get_by_role("searchbox")).to_have_value("a dog chasing a cat")

    page.get_by_role("button", name="Remove object 1").click()
    expect(page.get_by_text("2 exact matches")).to_be_visible()


def test_examples_paging_more_like_this_and_going_back(page):
    page.get_by_role("link", name="bird on branch").click()
    expect(page.get_by_text("30 exact matches. Showing 1 to 24.")).to_be_visible()
    page.get_by_role("link", name="Next").click()
    expect(cards(page)).to_have_count(6)
    cards(page).first.get_by_role("button").click()
    page.get_by_role("dialog").get_by_role("link", name="More like this").click()
    expect(page.get_by_text("Images like the one you chose")).to_be_visible()
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.go_back()
    expect(page.get_by_text("Showing 25 to 30")).to_be_visible()
