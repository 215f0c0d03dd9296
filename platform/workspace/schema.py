"""Teaches drf-spectacular to describe our endpoints: msgspec types, tokens and errors."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

import msgspec
from django.db import models
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, extend_schema

from workspace.api import Problem

_REFERENCE = "#/components/schemas/{name}"
_components: dict[str, Any] = {}
_FIELD_TYPES = {
    models.BooleanField: bool,
    models.IntegerField: int,
    models.FloatField: float,
    models.DecimalField: Decimal,
    models.Field: str,
}
_ERRORS = (401, 403, 404, 413, 422)


def documented[Method: Callable[..., Any]](
    returns: Any = None,
    *,
    body: Any = None,
    query: Any = None,
    status: int = 200,
    also: dict[Any, Any] | None = None,
) -> Callable[[Method], Method]:
    """Describe an endpoint's method by msgspec types. `returns` is a type, a media type, or None for 204."""
    responses: dict[Any, Any] = {code: _json_schema(Problem) for code in _ERRORS} | (also or {})
    if returns is None:
        responses[204] = None
    elif isinstance(returns, str):
        responses[status, returns] = bytes
    else:
        responses[status] = _json_schema(returns)
    request: Any = body and {"application/json": _json_schema(body)}
    if body is bytes:
        request = {"application/octet-stream": bytes}
    return extend_schema(request=request, responses=responses, parameters=_parameters(query) if query else [])


def struct_of(model: type[models.Model], names: list[str], name: str) -> type[msgspec.Struct]:
    """A type with these fields of a model, each of which may be left out."""
    fields = []
    for field in (field for field in model._meta.concrete_fields if field.name in names):
        kind: Any = next(kind for base, kind in _FIELD_TYPES.items() if isinstance(field, base))
        fields.append((field.name, (kind | None if field.null else kind) | msgspec.UnsetType, msgspec.UNSET))
    return msgspec.defstruct(name, fields, forbid_unknown_fields=True)


def _json_schema(shape: Any) -> dict[str, Any]:
    [schema], components = msgspec.json.schema_components([shape], ref_template=_REFERENCE)
    for name, component in components.items():
        if _components.setdefault(name, component) != component:
            raise TypeError(f"Two of the API's types are called {name}.")
    return schema


def _parameters(shape: type) -> list[OpenApiParameter]:
    described = msgspec.json.schema(shape)["$defs"][shape.__name__]
    return [
        OpenApiParameter(name, schema, required=name in described["required"])
        for name, schema in described["properties"].items()
    ]


def add_components(result: dict[str, Any], **_: object) -> dict[str, Any]:
    result["components"].setdefault("schemas", {}).update(_components)
    return result


class Schema(AutoSchema):
    def get_operation_id(self) -> str:
        return f"{self.method.lower()}{type(self.view).__name__}"


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "workspace.api.TokenAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
