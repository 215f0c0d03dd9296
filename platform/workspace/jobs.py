from django.contrib.sessions.backends.db import SessionStore

from workspace.attempts import forget_old_failures
from workspace.jobkinds import chore


@chore(seconds=3600)
def forget_expired_rows() -> None:
    SessionStore.clear_expired()
    forget_old_failures()
