"""How well workers agree, over the sentences that have more than one answer."""

from django.db.models import Avg, Count, Q
from msgspec import Struct

from annotation.models.tasks import Consensus
from workspace.models.projects import Project


class AgreementFigures(Struct):
    sentences: int
    in_doubt: int
    objects: float | None
    boxes: float | None
    attributes: float | None
    relations: float | None

    @property
    def parts(self) -> list[tuple[str, float | None]]:
        return [
            ("Objects (F1)", self.objects),
            ("Boxes (IoU)", self.boxes),
            ("Attributes (F1)", self.attributes),
            ("Relations (F1)", self.relations),
        ]


def agreement_in(project: Project) -> AgreementFigures:
    compared = project.consensuses.filter(on_objects__isnull=False)
    return AgreementFigures(
        **compared.aggregate(
            sentences=Count("pk"),
            in_doubt=Count("pk", filter=Q(status=Consensus.Status.DOUBTFUL)),
            **{part: Avg(f"on_{part}") for part in ("objects", "boxes", "attributes", "relations")},
        )
    )


def agreement_sheet(project: Project) -> list[tuple[str, str]]:
    """The same as rows for a release's data sheet, or none if there was nothing to compare."""
    figures = agreement_in(project)
    rows = [(label, f"{share:.2f}") for label, share in figures.parts if share is not None]
    return [("Sentences with several answers", f"{figures.sentences:,}"), *rows] if rows else []
