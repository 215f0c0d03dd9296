from typing import Any

from django.urls import reverse

from retrieval import catchup, indexing
from scenegraph.progress import Progress
from workspace.jobkinds import chore, job
from workspace.models.jobs import Job


@job(indexing.JOB, "Index photos", queue="long")
def index_photos(job: Job, progress: Progress) -> dict[str, Any]:
    revision = job.project.revision
    work = indexing.Indexing(job.project, progress)
    work.run()
    return {"summary": work.summary, "url": reverse("search", args=[job.project.slug]), "revision": revision}


chore(seconds=15)(indexing.index_new_photos)
chore(seconds=600)(catchup.discard_orphans)
