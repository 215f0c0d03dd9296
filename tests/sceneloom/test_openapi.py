import hypothesis
import schemathesis
from django.core.wsgi import get_wsgi_application
from django.db import connection, transaction
from drf_spectacular.validation import validate_schema
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from tests.support import add_photos
from workspace.views.reference import openapi

OPERATIONS = [(method.upper(), path) for path, methods in openapi()["paths"].items() for method in methods]


def test_the_schema_is_valid_openapi():
    validate_schema(openapi())


def test_generated_requests_get_documented_answers_and_no_server_error(project, cast, subtests, monkeypatch):
    # The end of a request would close the connection that holds the test's transaction.
    monkeypatch.setattr(connection, "close_if_unusable_or_obsolete", lambda: None)
    [image] = add_photos(project)
    cast.worker.describe("a man riding a horse")
    real = {"slug": project.slug, "image_id": image.pk, "member_id": cast.worker.member.pk}
    tasks = [cast.owner.next(kind)["id"] for kind in ("describe", "ground")]
    config = schemathesis.Config.from_dict({"generation": {"with-security-parameters": False}})
    schema = schemathesis.openapi.from_dict(openapi(), config=config)
    schema.app = get_wsgi_application()
    checks = [not_a_server_error, status_code_conformance, response_schema_conformance]

    for method, path in OPERATIONS:
        operation = schema[path][method]
        modes = schemathesis.GenerationMode
        cases = operation.as_strategy(modes.POSITIVE) | operation.as_strategy(modes.NEGATIVE)

        @hypothesis.settings(max_examples=15, suppress_health_check=list(hypothesis.HealthCheck))
        @hypothesis.given(cases, hypothesis.strategies.sampled_from(tasks))
        def fuzz(case, task):
            known = real | {"assignment_id": task}
            case.path_parameters = {
                name: known.get(name, value) for name, value in (case.path_parameters or {}).items()
            }
            with transaction.atomic():
                response = case.call(
                    headers={"Authorization": f"Bearer {cast.owner.token}", "Host": "localhost"}
                )
                transaction.set_rollback(True)
            case.validate_response(response, checks=checks)

        with subtests.test(f"{method} {path}"):
            fuzz()
