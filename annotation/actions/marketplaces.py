"""Workers arriving from a marketplace, and going back to it."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from annotation import prolific
from annotation.actions.engagement import lock_worker
from annotation.actions.leases import has_work_for
from annotation.actions.terms import log, start_crowd
from annotation.admission import Engagement
from annotation.models.marketplaces import PROLIFIC, Participant, Study
from annotation.prolific import Arrival
from scenegraph.errors import InputError
from workspace import sql
from workspace.actions.accounts import create_guest
from workspace.actions.members import set_role
from workspace.actions.projects import next_revision
from workspace.models.people import User
from workspace.models.projects import Member, Role

# An id goes into bonus files as it is, so it can hold no separator and can't start a formula.
_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,99}")
STUDY_FIELDS = [
    field.name for field in Study._meta.concrete_fields if field.name not in ("id", "project", "code")
]


def save_study(study: Study, owner: Member) -> None:
    study.full_clean()
    with sql.write_transaction():
        next_revision(study.project)
        if study.pk and study.visits.exclude(participant__marketplace=study.marketplace).exists():
            raise InputError("Workers have come by this link, so its marketplace can't change.")
        start_crowd(study.project)
        study.save()
        log(study.project, owner, "saved a study", subject=str(study))


def arrive(study: Study, query: Mapping[str, str], entry_url: str, user: User | None) -> Member:
    """The worker whom this visit belongs to. `user` is whoever the browser is logged in as."""
    arrival, verified = _identify(study, query, entry_url)
    project = study.project
    with sql.write_transaction():
        next_revision(project)
        known = project.participants.filter(
            marketplace=study.marketplace, external_id__iexact=arrival.participant
        )
        participant = known.first()
        if participant is None:
            participant = Participant.objects.create(
                project=project,
                member=set_role(project, create_guest(), Role.WORKER),
                marketplace=study.marketplace,
                external_id=arrival.participant,
                verified=verified,
                study=study,
            )
        elif participant.member.removed:
            raise InputError("The project's owner has removed you from it.")
        elif participant.member.user != user and not verified:
            raise InputError(
                "This id has been used here before. Please carry on in the browser in which you started, "
                "use your personal link, or ask the researcher to send you that link."
            )
        elif verified and not participant.verified:
            _hand_over(participant, user)
        # Only a session that the marketplace has vouched for can earn a second round of the same study.
        _visit(participant, study, arrival.session if verified else "")
    return participant.member


def _identify(study: Study, query: Mapping[str, str], entry_url: str) -> tuple[Arrival, bool]:
    arrival = Arrival(
        *(query.get(name, "").strip() for name in (study.id_parameter, "STUDY_ID", "SESSION_ID"))
    )
    if study.signed:
        arrival = prolific.read_signed_link(query.get("prolific_token", ""), entry_url)
    if not _ID.fullmatch(arrival.participant):
        raise InputError(
            f"This link has no valid {study.id_parameter}. Please open the study from the marketplace."
        )
    if study.marketplace != PROLIFIC:
        return arrival, False
    if arrival.study != study.study_id:
        raise InputError("This link is for another study. Please open the study from Prolific.")
    if not _ID.fullmatch(arrival.session):
        raise InputError("This link has no valid SESSION_ID. Please open the study from Prolific.")
    if study.api_token:
        prolific.confirm_submission(arrival, study.api_token)
    return arrival, study.signed or bool(study.api_token)


def _hand_over(participant: Participant, user: User | None) -> None:
    """Whoever first typed this id may not be its owner, so their sessions and personal link stop working."""
    if participant.member.user != user:
        sql.update(participant.member, user=create_guest())
    sql.update(participant, verified=True)


def _visit(participant: Participant, study: Study, session_id: str) -> None:
    engagement = lock_worker(participant.member)
    visit = participant.visits.filter(study=study, session_id=session_id).first()
    if visit is None and not study.open:
        raise InputError("This study is closed. Please return your submission.")
    if visit and visit.tasks_left is None:
        return
    participant.visits.filter(tasks_left=None).update(tasks_left=engagement.tasks_left)
    tasks = study.tasks if visit is None else visit.tasks_left or 0
    participant.visits.update_or_create(study=study, session_id=session_id, defaults={"tasks_left": None})
    sql.update(participant, study=study)
    sql.update(engagement.worker, quota=engagement.worker.tasks + tasks)


def finish_early(member: Member) -> None:
    """End a visit for which there are too few tasks. It counts as completed."""
    with sql.write_transaction():
        engagement = lock_worker(member)
        if engagement.tasks_left and not engagement.obstacle:
            if has_work_for(member):
                raise InputError("More tasks have come in. Please carry on.")
            sql.update(engagement.worker, quota=engagement.worker.tasks)


class WayBack(NamedTuple):
    marketplace: str
    completed: bool
    code: str
    url: str


def way_back(engagement: Engagement) -> WayBack | None:
    """The code and the link that end a visit, once it is over."""
    participant = Participant.objects.select_related("study").filter(member=engagement.member).first()
    completed = engagement.tasks_left == 0
    if participant is None or not (completed or engagement.worker.stop):
        return None
    study = participant.study
    code, url = (
        (study.completion_code, study.completion_url)
        if completed
        else (study.screenout_code, study.screenout_url)
    )
    if study.marketplace == PROLIFIC and code:
        url = prolific.completion_url(code)
    return WayBack(study.marketplace.title(), completed, code, url)
