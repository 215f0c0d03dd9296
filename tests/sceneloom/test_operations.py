import socket
from contextlib import ExitStack

import requests
from prometheus_client.parser import text_string_to_metric_families

from tests.sites import Site
from tests.support import photo


def test_metrics_count_requests_and_open_tasks(site, site_admin):
    slug = site_admin.new_project({"a.jpg": photo()})
    samples = [
        sample
        for family in text_string_to_metric_families(site_admin.get("/metrics").text)
        for sample in family.samples
    ]
    assert [sample.value for sample in samples if sample.labels.get("project") == slug] == [10]
    assert any(sample.labels.get("view") == "api-imports" and sample.value for sample in samples)
    assert requests.get(f"{site.url}/metrics").status_code == 401
    assert requests.get(f"{site.url}/readyz").ok


def test_stalled_downloads_and_requests_hold_no_thread(site, site_admin):
    slug = site_admin.new_project()
    site.python(
        "import io\nfrom annotation.models.images import photo_key\nfrom workspace.queries import project_named\n"
        "from django.core.files.storage import default_storage\n"
        f"default_storage.save(photo_key(project_named({slug!r}), '0' * 64 + '.jpg'), io.BytesIO(bytes(30 * 2**20)))"
    )
    headers = f"HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {site_admin.token}\r\n"
    with ExitStack() as stack:
        for _ in range(12):
            reader, writer = (
                stack.enter_context(socket.create_connection(("127.0.0.1", site.port), 60)) for _ in range(2)
            )
            reader.sendall(f"GET /api/v1/projects/{slug}/photos/{'0' * 64}.jpg {headers}\r\n".encode())
            assert reader.recv(12) == b"HTTP/1.1 200"
            writer.sendall(
                f"POST /api/v1/projects/{slug}/next {headers}Content-Length: 99\r\n\r\n{{".encode()
            )
        assert site_admin.get("projects").ok
        assert site_admin.post(f"projects/{slug}/next", json={"kind": "ground"}).status_code == 204


def test_a_body_past_the_limit_is_refused_and_a_large_upload_is_not(site_admin):
    slug, large = site_admin.new_project(), bytes(6 * 2**20)
    assert site_admin.post(f"projects/{slug}/next", data=large).status_code == 413
    job = site_admin.finish(site_admin.start_import(slug, {"padded.jpg": photo() + large}))
    assert job["result"]["counts"]["photos"] == 1


def test_the_documented_https_set_up_passes_djangos_deployment_check(tmp_path):
    site = Site(tmp_path, SCENELOOM_URL="https://graphs.example.org", SCENELOOM_HSTS_SUBDOMAINS="true")
    done = site.command("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues (0 silenced)" in done.stdout
    with site:
        proxied = {"Host": "graphs.example.org", "X-Forwarded-Proto": "https"}
        assert "Secure" in requests.get(f"{site.url}/login/", headers=proxied).headers["Set-Cookie"]
        assert (
            requests.get(site.url, allow_redirects=False).headers["Location"] == "https://graphs.example.org/"
        )


def test_the_doctor_names_what_is_broken(tmp_path):
    assert "FAIL" not in Site(tmp_path).command("doctor").stdout
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        done = Site(tmp_path, REDIS_URL=f"redis://127.0.0.1:{closed.getsockname()[1]}").command(
            "doctor", check=False
        )
    assert "FAIL  broker" in done.stdout and done.returncode == 1
