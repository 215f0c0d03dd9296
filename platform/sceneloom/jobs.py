from typing import Any

import msgspec

from scenegraph.progress import Progress
from sceneloom.demo import fill_demo
from sceneloom.retraining import actions as retraining
from workspace.jobkinds import chore, job
from workspace.models.jobs import Job


@job("retrain", "Retrain", queue="long")
def retrain(job: Job, progress: Progress) -> dict[str, Any]:
    version = retraining.retrain(job.project, msgspec.convert(job.arguments, retraining.Order), progress, job)
    return {
        "summary": retraining.outcome(version),
        "url": version.get_absolute_url(),
        "version": version.number,
    }


job("demo", "Make the demo", queue="long")(fill_demo)
chore(seconds=30)(retraining.start_due_retraining)
