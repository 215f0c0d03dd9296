from typing import TYPE_CHECKING, Any

from django.db import models

from scenegraph.graph import SceneGraph

if TYPE_CHECKING:
    _Base = models.Field[SceneGraph | None, SceneGraph | None]
else:
    _Base = models.Field


class GraphField(_Base):
    """A `SceneGraph` or None, stored as JSON text."""

    def __init__(self, **options: Any) -> None:
        options.update(null=True, editable=False)
        super().__init__(**options)

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *_: object) -> SceneGraph | None:
        return self.to_python(value)

    def to_python(self, value: Any) -> SceneGraph | None:
        return SceneGraph.from_json(value) if isinstance(value, str) else value

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else value.to_json()

    def value_to_string(self, instance: models.Model) -> Any:
        return self.get_prep_value(self.value_from_object(instance))
