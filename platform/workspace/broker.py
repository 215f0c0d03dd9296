"""The Celery app and its one task, which runs a Job row."""

from celery import Celery
from kombu.transport import sqlalchemy

from workspace.running import run_job

# The option of this name reaches SQLAlchemy, which refuses it.
sqlalchemy.Transport.polling_interval = 0.5

app = Celery("sceneloom")
app.config_from_object("django.conf:settings", namespace="CELERY")
run = app.task(name="sceneloom.run_job")(run_job)
