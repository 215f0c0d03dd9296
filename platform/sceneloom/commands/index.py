"""Detect regions in a project's photos, so that they can be searched without annotation. It resumes if stopped."""

from argparse import ArgumentParser, Namespace

from annotation.actions.parses import parse_project
from retrieval.catchup import index_of
from retrieval.indexing import Indexing
from sceneloom.console import progress_bar
from workspace.queries import project_named


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--project", required=True, metavar="SLUG")
    parser.add_argument(
        "--rebuild", action="store_true", help="only rebuild this machine's search index from what is stored"
    )


def run(options: Namespace) -> None:
    project = project_named(options.project)
    with progress_bar() as progress:
        parse_project(project, progress)
        work = Indexing(project, progress)
        if options.rebuild:
            index_of(project).discard()
        else:
            work.run()
        index_of(project).finished(project, progress)
    print("The search index is rebuilt." if options.rebuild else work.summary)
