"""The same grounding tasks in Label Studio."""

import requests

LAYOUT = """<View>
  <Text name="sentence" value="$sentence"/>
  <Image name="image" value="$image"/>
  <RectangleLabels name="box" toName="image"><Label value="object"/></RectangleLabels>
  <TextArea name="name" toName="image" perRegion="true"/>
</View>"""


def label_studio_task_page(page, url, email, password, photos, sentence):
    """Make a project with a task for each photo, and open its labelling stream."""
    page.goto(f"{url}/user/login/")
    page.locator("[name=email]").fill(email)
    page.locator("[name=password]").fill(password)
    with page.expect_navigation(wait_until="commit"):
        page.keyboard.press("Enter")
    api = requests.Session()
    api.trust_env = False
    api.cookies.update({cookie["name"]: cookie["value"] for cookie in page.context.cookies()})

    def call(method, path, **options):
        response = api.request(method, f"{url}/api/{path}", timeout=300, **options)
        response.raise_for_status()
        return response.json()

    project = call("POST", "projects/", json={"title": "Grounding"})["id"]
    # It takes bare photos only while the layout asks for nothing else.
    files = {name: (name, data) for name, data in photos.items()}
    uploads = call("POST", f"projects/{project}/import?commit_to_project=false", files=files)[
        "file_upload_ids"
    ]
    stored = [
        call("GET", f"import/file-upload/{upload}")["file"].partition("upload/")[2] for upload in uploads
    ]
    call("PATCH", f"projects/{project}/", json={"label_config": LAYOUT})
    tasks = [{"data": {"image": f"/data/upload/{path}", "sentence": sentence}} for path in stored]
    call("POST", f"projects/{project}/import", json=tasks)
    page.goto(f"{url}/projects/{project}/data?labeling=1", timeout=120_000)
    page.locator(".konvajs-content").first.wait_for(timeout=120_000)
    return page
