"""A release's data sheet: how its data was made, and what is in it."""

from collections import Counter
from typing import Any, NamedTuple

from django.conf import settings
from django.template.loader import render_to_string

from annotation.queries.agreement import agreement_sheet
from scenegraph.statistics import TABLE_ROWS, Provenance, Statistics
from workspace.models.projects import Project
from workspace.models.releases import Release


class Licence(NamedTuple):
    title: str
    url: str


RESERVED = "reserved"
LICENCES = {
    RESERVED: Licence("All rights reserved", "https://rightsstatements.org/vocab/InC/1.0/"),
    "CC-BY-4.0": Licence("CC BY 4.0", "https://creativecommons.org/licenses/by/4.0/"),
    "CC-BY-SA-4.0": Licence("CC BY-SA 4.0", "https://creativecommons.org/licenses/by-sa/4.0/"),
    "CC-BY-NC-4.0": Licence("CC BY-NC 4.0", "https://creativecommons.org/licenses/by-nc/4.0/"),
    "CC0-1.0": Licence("CC0 1.0", "https://creativecommons.org/publicdomain/zero/1.0/"),
    "MIT": Licence("MIT", "https://opensource.org/license/mit"),
}
_SETTINGS = (
    "sentences_per_image",
    "sentences_per_worker",
    "bleu_limit",
    "redundancy",
    "merge_iou",
    "suggestions",
)


def gather_facts(project: Project, released: Statistics, provenance: Provenance) -> dict[str, Any]:
    """Everything that the data sheet says, apart from the release's options and Table 1."""
    named = {field.name: str(field.verbose_name) for field in Project._meta.concrete_fields}
    return {
        "name": project.name,
        "instructions": project.instructions,
        "settings": [(named[name], _as_text(getattr(project, name))) for name in _SETTINGS],
        "totals": released.totals(),
        "splits": [(split, provenance.splits[split]) for split in ("train", "val", "test")],
        "workers": len(provenance.workers - {None}),
        "written": provenance.written,
        "without_size": provenance.without_size,
        "aliases": project.aliases.count(),
        "gold": project.gold.count(),
        "models": sorted(provenance.models),
        "origins": [
            _shares(what, origins)
            for what, origins in [("Labels", provenance.labels), ("Boxes", provenance.boxes)]
        ],
        "agreement": agreement_sheet(project),
    }


def _as_text(value: object) -> str:
    return (
        {None: "automatic", True: "yes", False: "no"}[value]
        if value is None or isinstance(value, bool)
        else str(value)
    )


def _shares(what: str, origins: Counter[str | None]) -> dict[str, Any]:
    known = {origin: origins[origin] for origin in ("accepted", "edited", "manual")}
    total = sum(known.values())
    return {"what": what, "total": total} | {
        origin: round(100 * count / (total or 1), 1) for origin, count in known.items()
    }


def sheet_context(release: Release) -> dict[str, Any]:
    """For the data sheet as a file and as a page."""
    columns = [release.statistics[name] for name in ("raw", "processed", "filtered")]
    return {
        "release": release,
        "facts": release.facts,
        "licence": LICENCES[release.options["licence"]],
        "table": [
            (row.replace("_", " ").capitalize(), [column[row] for column in columns]) for row in TABLE_ROWS
        ],
        # The database may keep a JSON object's keys in another order.
        "totals": [(name, release.facts["totals"][name]) for name in Statistics().totals()],
    }


def data_sheet(release: Release) -> bytes:
    return render_to_string("annotation/datasheet.md", sheet_context(release)).encode()


def about(release: Release) -> dict[str, str]:
    """The release in schema.org's terms."""
    totals = release.facts["totals"]
    return {
        "name": release.project.slug,
        "description": (
            f"{release.facts['name']}: scene graphs of {totals['images']:,} images, "
            f"with {totals['objects']:,} objects, "
            f"{totals['relations']:,} relations and {totals['sentences']:,} sentences."
        ),
        "version": f"{release.number}.0.0",
        "license": LICENCES[release.options["licence"]].url,
        "url": (settings.PUBLIC_URL or "http://localhost:8000") + release.public_url,
        "creator": release.facts["name"],
        "datePublished": release.created_at.date().isoformat(),
    }
