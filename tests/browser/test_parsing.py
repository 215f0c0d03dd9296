from playwright.sync_api import expect

from tests.parsing.toy import PROBE


def test_three_parsers_draw_their_graphs_as_text_is_typed(admin_page):
    page = admin_page
    page.get_by_role("link", name="Parse", exact=True).click()
    text = page.get_by_label("Describe a picture")
    text.fill("")
    text.press_sequentially("two cats on a red sofa")
    expect(page.get_by_role("img", name="cat on sofa")).to_have_count(3)
    expect(page.get_by_role("img", name="sofa, red")).to_have_count(3)
    page.get_by_label("Spread out plurals").check()
    expect(page.get_by_role("img", name="cat on sofa")).to_have_count(6)
    text.fill("a cat " * 2000)
    expect(page.get_by_text("the limit is 10,000")).to_have_count(3)


def test_an_owner_retrains_promotes_and_rolls_back(site, site_admin, admin_page):
    page, slug = admin_page, site_admin.new_project()
    site.python(
        "from tests.parsing.toy import add_graphs; from workspace.queries import project_named;"
        f"add_graphs(project_named({slug!r}))"
    )

    def served():
        return site_admin.post(f"projects/{slug}/parse", json={"texts": [PROBE]}).json()["results"][0][
            "triples"
        ]

    page.goto(f"/p/{slug}/models/")
    page.get_by_role("button", name="Retrain the parser").click()
    page.get_by_role("link", name="Continue").click(timeout=120_000)
    expect(page.get_by_role("row", name="Held-out data")).to_contain_text("+")
    assert served() == "( monkey , sit on , crate )"
    page.get_by_role("button", name="Promote").click()
    expect(page.get_by_text("parser-v1 now serves")).to_be_visible()
    assert served() == "( monkey , on , crate )"
    page.get_by_role("link", name="parser-v1").click()
    page.get_by_role("button", name="Roll back").click()
    expect(page.get_by_text("parser-shipped now serves")).to_be_visible()
    assert served() == "( monkey , sit on , crate )"


DRAW_FORTY = """async () => {
  const { drawGraph } = await import("/static/graph/draw.js");
  const objects = Array.from({ length: 40 }, (_, n) => ({ name: `<b>${n}`, attributes: n % 3 ? [] : ["red"] }));
  const relations = objects.slice(1).map((_, n) => ({ subject: n >> 2, predicate: "next to", object: n + 1 }));
  const holder = document.querySelector("main").appendChild(document.createElement("div"));
  holder.id = "forty";
  drawGraph(holder, { objects, relations }, { onSelect: (part) => (window.selected = part) });
  return [...holder.querySelectorAll("rect")].map((box) => box.getBoundingClientRect().toJSON());
}"""


def test_forty_objects_are_drawn_apart_as_text_and_can_be_chosen_by_keyboard(admin_page):
    admin_page.goto("/parse/")
    boxes = admin_page.evaluate(DRAW_FORTY)
    assert len(boxes) == 40 and min(box["height"] for box in boxes) >= 24
    for index, a in enumerate(boxes):
        for b in boxes[:index]:
            assert (
                a["right"] < b["left"]
                or b["right"] < a["left"]
                or a["bottom"] < b["top"]
                or b["bottom"] < a["top"]
            )
    admin_page.get_by_role("button", name="<b>7", exact=True).press("Enter")
    assert admin_page.evaluate("window.selected") == {"kind": "object", "index": 7}
