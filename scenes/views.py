"""The pages. The model and the art are imported on first use."""

from functools import cache
from typing import Any
from uuid import uuid4

from django import forms
from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from annotation.actions.uploads import store_upload
from annotation.admission import engagement_of
from scenegraph.errors import InputError
from scenes import queries
from scenes.actions import tasks
from scenes.clipart.catalogue import CATALOGUE, EXPRESSIONS, JENNY, POSES, Clip
from scenes.clipart.piece import Piece
from scenes.models import as_pieces
from workspace.access import Access, Can
from workspace.actions.jobs import start_job
from workspace.models.projects import Project
from workspace.pages import POST, Tab, page

EXAMPLES = {
    "Chase": "Jenny is running after Mike. Mike is wearing a pirate hat.",
    "Picnic": "A pizza is on the table. The happy girl is holding a drink. The dog is watching her.",
    "Storm": "It is raining. Mike and Jenny are sitting by the tent. They are sad.",
    "Bear": "An owl is in the tree. Mike is running away from the bear. Jenny is not wearing a hat.",
}
RATINGS = ("Very poorly", "Poorly", "Fairly", "Well", "Very well")
SCENES_SHOWN = 12


class StoriesForm(forms.Form):
    stories = forms.CharField(widget=forms.Textarea({"rows": 4}), help_text="One story a line.")
    answers = forms.IntegerField(
        label="Scenes for each story", initial=1, min_value=1, max_value=tasks.MAX_ANSWERS
    )


class StudyForm(forms.Form):
    stories = forms.CharField(
        widget=forms.Textarea({"rows": 3}),
        required=False,
        help_text="One a line, or none to use the project's scenes.",
    )
    count = forms.IntegerField(
        label="How many of the project's scenes", initial=20, min_value=1, max_value=tasks.MAX_STORIES
    )
    answers = forms.IntegerField(
        label="Workers for each question",
        initial=5,
        min_value=1,
        max_value=tasks.MAX_ANSWERS,
        help_text="A story makes up to nine questions.",
    )


@cache
def _palette() -> list[tuple[Clip, str]]:
    from scenes.clipart.render import piece_svg

    looks: dict[str, Any] = {"pose": "wave", "expression": "smile"}
    return [
        (clip, piece_svg(Piece(clip.object, 0, 0, **looks if clip.is_child else {}))) for clip in CATALOGUE
    ]


def _stage() -> dict[str, Any]:
    children_first = sorted(_palette(), key=lambda entry: not entry[0].is_child)
    return {"palette": children_first, "poses": POSES, "expressions": EXPRESSIONS}


def _drawing_page(request: HttpRequest, project: Project | None) -> HttpResponse:
    context = {
        "text": request.GET.get("text") or EXAMPLES["Chase"],
        "seed": request.GET.get("seed", "0"),
        "examples": EXAMPLES,
        "api": reverse("api-project-drawing", args=[project.slug]) if project else reverse("api-scenes"),
    }
    return render(request, "scenes/draw.html", context | _stage())


@page(Can.VISIT, tab=Tab("Scenes", 20))
def draw(request: HttpRequest) -> HttpResponse:
    return _drawing_page(request, None)


@page(Can.READ)
def project_draw(request: HttpRequest, access: Access) -> HttpResponse:
    return _drawing_page(request, access.project)


def _learned_page(request: HttpRequest, project: Project | None) -> HttpResponse:
    from scenes import learned
    from scenes.language.tuples import relation_of

    model, asked = queries.serving_model(project), request.GET.get("relation", "")[:100]
    wanted = relation_of(asked)
    context = {
        "asked": asked,
        "relations": [learned.relation(model, wanted)] if wanted else learned.relations(model),
        "objects": [(thing, art) for thing, (_, art) in zip(learned.objects(model), _palette(), strict=True)],
        "primary": _palette()[JENNY][1],
    }
    return render(request, "scenes/learned.html", context)


@page(Can.VISIT)
def learned(request: HttpRequest) -> HttpResponse:
    return _learned_page(request, None)


@page(Can.READ)
def project_learned(request: HttpRequest, access: Access) -> HttpResponse:
    return _learned_page(request, access.project)


@page(Can.READ)
def project_scenes(request: HttpRequest, access: Access) -> HttpResponse:
    from scenes.clipart.render import render_svg

    project, text = access.project, request.GET.get("text", "").strip()
    scenes = queries.accepted_scenes(project)
    if text:
        shown = [
            (found.pieces, found.descriptions) for found in queries.search_scenes(project, text, SCENES_SHOWN)
        ]
    else:
        shown = [(as_pieces(scene.pieces), scene.descriptions) for scene in scenes.reverse()[:SCENES_SHOWN]]
    context = {
        "text": text,
        "scenes": [(render_svg(pieces), descriptions[0]) for pieces, descriptions in shown],
        "origins": scenes.order_by("origin").values_list("origin").annotate(Count("pk")),
        "tasks": queries.task_counts(project),
        "verdicts": queries.study_results(project),
        "stories_form": StoriesForm(auto_id="compose-%s"),
        "study_form": StudyForm(auto_id="study-%s"),
    }
    return render(request, "scenes/project.html", context)


@page(Can.MANAGE, POST)
def add_stories(request: HttpRequest, access: Access) -> HttpResponse:
    form = StoriesForm(request.POST)
    if not form.is_valid():
        raise InputError(f"Give some stories, and from 1 to {tasks.MAX_ANSWERS} scenes for each.")
    given = form.cleaned_data
    added = tasks.add_stories(access.project, given["stories"].splitlines(), given["answers"])
    messages.success(request, f"New stories for workers to compose: {added:,}.")
    return redirect("project-scenes", access.project.slug)


@page(Can.MANAGE, POST)
def start_study(request: HttpRequest, access: Access) -> HttpResponse:
    form = StudyForm(request.POST)
    if not form.is_valid():
        raise InputError(f"Ask for 1 to {tasks.MAX_STORIES:,} scenes, and 1 to {tasks.MAX_ANSWERS} workers.")
    given = form.cleaned_data
    stories = given["stories"].splitlines()
    return redirect(
        tasks.start_study(access.project, stories, given["count"], given["answers"], access.caller.user)
    )


@page(Can.MANAGE, POST)
def close_tasks(request: HttpRequest, access: Access) -> HttpResponse:
    tasks.close_tasks(access.project)
    messages.success(request, "No more scene tasks will be given out.")
    return redirect("project-scenes", access.project.slug)


@page(Can.MANAGE, POST)
def import_scenes(request: HttpRequest, access: Access) -> HttpResponse:
    if not (files := request.FILES.getlist("files")):
        raise InputError("Choose the Abstract Scenes zip, or its text files.")
    upload = uuid4()
    for file in files:
        store_upload(access.project, upload, file.name or "", file, file.size or 0)
    return redirect(start_job("scene-import", access.project, {"upload": str(upload)}, access.caller.user))


@page(Can.WORK)
def work(request: HttpRequest, access: Access) -> HttpResponse:
    if access.member and (engagement := engagement_of(access.member)) and engagement.obstacle:
        return redirect("standing", access.project.slug)
    return render(request, "scenes/work.html", _stage() | {"ratings": RATINGS})
