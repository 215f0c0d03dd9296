"""Django's log-in sessions, with their two queries written out, since a worker's every request makes them."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from workspace import sql
from workspace.models.people import User


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        session = sql.first(
            Session, "WHERE session_key = %s AND expire_date > %s", self.session_key, timezone.now()
        )
        if session is None:
            self._session_key = None
        return session


class Backend(ModelBackend):
    def get_user(self, user_id: Any) -> User | None:
        return sql.first(User, "WHERE id = %s AND is_active", user_id)
