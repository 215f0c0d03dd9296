"""Each job imports its work when it runs, because finding the jobs must not load NumPy."""

from typing import Any

from django.urls import reverse

from annotation.actions.uploads import discard_uploads, uploaded_sources
from scenegraph.progress import Progress
from scenes.models import Scene
from scenes.stories import read_stories
from workspace.jobkinds import job
from workspace.models.jobs import Job


def _result(job: Job, summary: str) -> dict[str, Any]:
    return {"summary": summary, "url": reverse("project-scenes", args=[job.project.slug])}


@job("scene-images", "Add composed scenes to the images")
def add_images(job: Job, progress: Progress) -> dict[str, Any]:
    from scenes.actions.collection import add_composed_images

    return _result(job, f"Composed scenes added: {add_composed_images(job.project, progress):,}.")


@job("scene-import", "Import Abstract Scenes", queue="long")
def import_scenes(job: Job, progress: Progress) -> dict[str, Any]:
    from scenes.actions.collection import add_scenes

    progress("Reading")
    stories = read_stories(uploaded_sources(job.project, job.arguments["upload"]))
    added = add_scenes(job.project, stories, Scene.Origin.IMPORTED, progress)
    discard_uploads(job.project.uploaded_files.filter(upload=job.arguments["upload"]))
    with_layout = sum(bool(story.pieces) for story in stories)
    return _result(
        job,
        f"Scenes added: {added:,}. Here already: {with_layout - added:,}. "
        f"Left out for having no layout: {len(stories) - with_layout:,}.",
    )


@job("scene-study", "Prepare a study of scenes", queue="long")
def prepare_study(job: Job, progress: Progress) -> dict[str, Any]:
    from scenes.actions.study import open_study

    count = open_study(
        job.project, job.arguments["stories"], job.arguments["count"], job.arguments["answers"], progress
    )
    return _result(job, f"Stories whose scenes are ready to be judged: {count:,}.")
