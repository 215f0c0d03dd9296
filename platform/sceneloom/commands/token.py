"""Print an API token that gives USER a role in one project. The user is created if new."""

from argparse import ArgumentParser, Namespace

from workspace.actions.tokens import grant_token
from workspace.models.projects import Role
from workspace.queries import project_named


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("user", metavar="USER")
    parser.add_argument("--project", required=True, metavar="SLUG")
    parser.add_argument("--role", required=True, type=str.lower, choices=Role.values)


def run(options: Namespace) -> None:
    print(grant_token(options.user, project_named(options.project), Role(options.role)))
