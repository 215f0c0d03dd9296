from playwright.sync_api import expect

BOY, HAT = '#stage [data-object="18"]', '#stage [data-object="29"]'


def middle(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_visitor_types_a_story_changes_its_scene_and_downloads_it(site, new_page, serious_violations):
    page = new_page(base_url=site.url)
    page.goto("/scenes/")
    page.get_by_label("A story about").fill(
        "Mike is in the middle. He wears a pirate hat. There is a giraffe."
    )
    expect(page.get_by_text("Not drawn: giraffe")).to_be_visible()
    expect(page.locator("#tuples")).to_contain_text("mike in middle")
    expect(page.locator("#takes button")).to_have_count(3)
    page.wait_for_load_state("networkidle")
    assert not serious_violations(page)

    (x, y), (hat_x, _) = middle(page, BOY), middle(page, HAT)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 100, y)
    with page.expect_response("**/scenes/picture"):
        page.mouse.up()
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    assert abs(middle(page, HAT)[0] - hat_x - 100) < 3

    page.get_by_label("Pose").select_option("sit")
    page.get_by_role("button", name="Flip").click()
    with (
        page.expect_download() as download,
        page.expect_request(lambda r: "svg" in (r.post_data or "")) as sent,
    ):
        page.get_by_role("button", name="Download SVG").click()
    assert sent.value.post_data_json["pieces"][0]["pose"] == "sit"
    placed = page.locator(BOY).get_attribute("transform")
    assert placed in download.value.path().read_text()

    page.get_by_role("button", name="Shuffle").click()
    expect(page.locator(BOY)).not_to_have_attribute("transform", placed)
    page.get_by_role("link", name="What it learned").click()
    expect(page.get_by_role("heading", name="Relations")).to_be_visible()
    assert not serious_violations(page)


def test_a_worker_composes_a_scene_that_survives_a_reload_and_then_judges_others(
    site_admin, admin_page, serious_violations
):
    page, slug = admin_page, site_admin.new_project()
    page.goto(f"/p/{slug}/models/")
    page.get_by_role("link", name="Scenes and tasks").click()
    page.locator("#compose-stories").fill("Mike has a <b>dog</b>.")
    page.get_by_role("button", name="Add the stories").click()
    assert not serious_violations(page)
    site_admin.finish(
        site_admin.post(f"projects/{slug}/scenes/study", json={"stories": ["Jenny sits."], "answers": 1})
    )
    page.get_by_role("link", name="Work on them").click()

    expect(page.get_by_text("Mike has a <b>dog</b>.")).to_be_visible()
    page.get_by_role("button", name="Add boy").click()
    page.get_by_role("button", name="Submit the scene").click()
    expect(page.get_by_role("alert")).to_contain_text("at least 2 pieces")
    page.get_by_role("button", name="Add dog").click()
    expect(page.locator("#stage [data-piece]")).to_have_count(2)
    page.reload()
    expect(page.locator("#stage [data-piece]")).to_have_count(2)
    assert not serious_violations(page)
    page.get_by_role("button", name="Submit the scene").click()

    page.get_by_role("button", name="Both equally").click()
    expect(page.get_by_role("heading", name="How well does")).to_be_focused()
    page.keyboard.press("4")
    expect(page.get_by_role("heading", name="How well does")).to_be_visible()
    page.wait_for_load_state("networkidle")
    results = site_admin.get(f"projects/{slug}/scenes/study").json()
    assert sum(result["tied"] for result in results) == 1
    [scene] = site_admin.get(f"projects/{slug}/scenes").json()["results"]
    assert [piece["object"] for piece in scene["pieces"]] == [18, 22]
