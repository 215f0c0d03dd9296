from pathlib import Path

import pytest

from tests.browser.workpage import SENTENCE, Study, WorkPage

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


@pytest.fixture
def open_work(site_admin, new_page):
    """Makes a project whose one photo has these sentences, and gives it with the page of a worker who has joined."""

    def join(sentences=(SENTENCE,), browser=None, size=(640, 480), **settings):
        study = Study(site_admin, sentences, size, **settings)
        return study, WorkPage(new_page(**browser or {}), size[0]).join(study.link)

    return join


@pytest.fixture
def serious_violations():
    """Gives what axe-core finds on a page as it is now."""
    if not AXE.exists():
        pytest.skip("axe-core is not installed (npm install)")

    def audit(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text())
        found = page.evaluate(
            "axe.run({rules: {'target-size': {enabled: true}}, resultTypes: ['violations']})"
        )
        return [
            (violation["id"], [node["html"][:120] for node in violation["nodes"]])
            for violation in found["violations"]
            if violation["impact"] in ("serious", "critical")
        ]

    return audit
