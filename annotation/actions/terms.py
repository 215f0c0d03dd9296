"""An owner's terms for the crowd, and the record of decisions."""

from decimal import Decimal
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from annotation.models.crowd import PAID_KINDS, AuditEntry, ConsentText, Crowd
from annotation.money import MOST, PLACES
from scenegraph.errors import InputError
from workspace import sql
from workspace.actions.projects import next_revision
from workspace.models.projects import Member, Project

MAX_CONSENT = 20_000


class Terms(Struct, forbid_unknown_fields=True):
    """Amounts are decimals in strings, such as "0.08"."""

    consent: Annotated[str, Meta(max_length=MAX_CONSENT)] | UnsetType = UNSET
    # The share of the qualification tasks that a worker must pass.
    pass_mark: Annotated[float, Meta(ge=0, le=1)] | UnsetType = UNSET
    # The share of a proven worker's tasks that are gold.
    gold_share: Annotated[float, Meta(ge=0.01, le=0.5)] | UnsetType = UNSET
    currency: Annotated[str, Meta(pattern=r"^[A-Z]{3}$", max_length=3)] | UnsetType = UNSET
    rates: dict[str, Decimal] | UnsetType = UNSET
    minimum_hourly: Decimal | UnsetType | None = UNSET
    budget: Decimal | UnsetType | None = UNSET


def start_crowd(project: Project) -> Crowd:
    """The project's terms, which are made on first need. Call this with the project locked."""
    Project.objects.filter(pk=project.pk).update(runs_crowd=True)
    project.runs_crowd = True
    return Crowd.objects.get_or_create(project=project)[0]


def terms_of(project: Project) -> Terms:
    crowd = Crowd.objects.filter(project=project).first() or Crowd()
    text = project.consent_texts.filter(version=crowd.consent_version).first()
    rates = {kind: crowd.rate(kind) for kind in PAID_KINDS}
    return Terms(
        text.text if text else "",
        crowd.pass_mark,
        crowd.gold_share,
        crowd.currency,
        rates,
        crowd.minimum_hourly,
        crowd.budget,
    )


def change_terms(project: Project, terms: Terms, actor: Member | None = None) -> None:
    """Change what `terms` names. A new consent text is put to every worker, and a new rate holds for new tasks."""
    given = {name: value for name, value in msgspec.structs.asdict(terms).items() if value is not UNSET}
    rates = given.get("rates", {})
    if unknown := rates.keys() - PAID_KINDS.keys():
        raise InputError(f"“{min(unknown)}” is not a kind of task. The kinds are {', '.join(PAID_KINDS)}.")
    for amount in (*rates.values(), given.get("minimum_hourly"), given.get("budget")):
        if amount is not None and checked_amount(amount) < 0:
            raise InputError("A rate or a budget can't be negative.")
    with sql.write_transaction():
        next_revision(project)
        crowd, before = start_crowd(project), msgspec.structs.asdict(terms_of(project))
        given["rates"] = before["rates"] | rates
        given["consent"] = given.get("consent", before["consent"]).replace("\r\n", "\n").strip()
        changed = {name: value for name, value in given.items() if value != before[name]}
        if "currency" in changed and project.ledger.exclude(amount=0).exists():
            raise InputError(
                f"Workers have already earned in {crowd.currency}, so the currency can't change."
            )
        if "rates" in changed:
            changed["rates"] = {kind: str(rate) for kind, rate in changed["rates"].items()}
        if "consent" in changed:
            changed["consent_version"] = _add_consent_text(project, changed.pop("consent"))
        if changed:
            sql.update(crowd, **changed)
            log(project, actor, "changed the terms", subject=_in_words(changed, before["rates"]))


def _in_words(changed: dict[str, Any], old_rates: dict[str, Decimal]) -> str:
    rates = {
        f"pay for “{PAID_KINDS[kind]}”": rate
        for kind, rate in changed.get("rates", {}).items()
        if Decimal(rate) != old_rates[kind]
    }
    others = {name.replace("_", " "): value for name, value in changed.items() if name != "rates"}
    return ", ".join(
        f"{name} {'none' if value is None else value}" for name, value in (rates | others).items()
    )


def _add_consent_text(project: Project, text: str) -> int:
    if not text:
        return 0
    version = project.consent_texts.count() + 1
    return ConsentText.objects.create(project=project, version=version, text=text).version


def checked_amount(amount: Decimal) -> Decimal:
    if not amount.is_finite() or amount.copy_abs() > MOST or amount != round(amount, PLACES):
        raise InputError(f"An amount must be at most {MOST:,}, with at most {PLACES} decimals.")
    return amount


def log(
    project: Project,
    actor: Member | None,
    action: str,
    worker: Member | None = None,
    subject: str = "",
    note: str = "",
) -> None:
    AuditEntry.objects.create(
        project=project, actor=actor, action=action, worker=worker, subject=subject, note=note
    )
