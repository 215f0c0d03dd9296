import parsing
from parsing.protocol import Parser
from workspace.models.projects import Project
from workspace.serving import serving

KIND = "parser"


def serving_parser(project: Project) -> tuple[Parser, str]:
    """The parser that serves a project, and its label: "parser-shipped" or "parser-v3"."""
    return serving(project, KIND)


def parser_for(project: Project, name: str) -> tuple[Parser, str]:
    """Projects retrain only the default parser, so any other is the shipped one."""
    return serving_parser(project) if name == parsing.DEFAULT_PARSER else (parsing.load(name), name)
