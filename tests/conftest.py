import os
import shutil
from contextlib import ExitStack
from types import SimpleNamespace

import hypothesis
import pytest

from tests.services import Redis
from tests.sites import PASSWORD, Site, scratch_database
from tests.support import Person
from workspace.actions.projects import create_project

hypothesis.settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
hypothesis.settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """`-m database` picks the tests that are worth running again on PostgreSQL."""
    for item in items:
        uses = set(item.fixturenames)
        if "browser" in uses:
            item.add_marker("browser")
        elif uses & {"db", "transactional_db", "site"} or item.get_closest_marker("django_db"):
            item.add_marker("database")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("TEST_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def _own_home(request, settings):
    """Row numbers are used again after a rollback, so each test with a database gets its own files."""
    if request.node.get_closest_marker("database"):
        home = request.getfixturevalue("tmp_path_factory").mktemp("home")
        request.getfixturevalue("monkeypatch").setenv("SCENELOOM_HOME", str(home))
        settings.HOME = home
        settings.STORAGES = settings.STORAGES | {
            "default": settings.STORAGES["default"] | {"OPTIONS": {"location": home / "files"}}
        }


@pytest.fixture
def project(db):
    return create_project("Streets")


@pytest.fixture
def cast(project):
    """One of each role, two more workers, an admin who is not a member, and the owner of another project."""
    roles = {
        role: Person(role, project, role) for role in ("owner", "reviewer", "researcher", "viewer", "worker")
    }
    return SimpleNamespace(
        **roles,
        second=Person("second", project, "worker"),
        third=Person("third", project, "worker"),
        admin=Person("admin", project, admin=True),
        outsider=Person("outsider", create_project("Elsewhere"), "owner"),
    )


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One running server with its Celery workers, which tests share. Each makes a project of its own."""
    with ExitStack() as stack:
        # A Redis of its own, or its workers would take the jobs of tests that run beside it.
        services = {"REDIS_URL": stack.enter_context(Redis()).url} if os.environ["REDIS_URL"] else {}
        if os.environ["DATABASE_URL"]:
            services["DATABASE_URL"] = stack.enter_context(scratch_database(os.environ["DATABASE_URL"]))
        yield stack.enter_context(Site(tmp_path_factory.mktemp("site"), **services))


@pytest.fixture(scope="session")
def site_admin(site):
    """An API client for the shared site's admin."""
    return site.admin()


@pytest.fixture(scope="module")
def browser():
    executable = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    if not executable:
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    # Playwright's event loop stays running in this thread, which Django would take for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=executable, args=["--enable-unsafe-swiftshader"])


@pytest.fixture
def new_page(browser):
    """Opens a page with cookies of its own. A script error or a breach of the CSP on it fails the test."""
    contexts, faults = [], []

    def open_page(**options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1280, "height": 800}} | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def admin_page(site, site_admin, new_page):
    """A page on the shared site, logged in as its admin."""
    page = new_page(base_url=site.url)
    page.goto("/login/")
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.wait_for_url("/")
    return page
