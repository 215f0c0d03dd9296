"""Run the site, its WebSockets and the background workers. Ctrl-C stops all of them."""

import resource
import socket
import sys
from argparse import ArgumentParser, Namespace

import uvicorn
from django.conf import settings
from django.db import connection

from scenegraph.errors import InputError
from sceneloom.demo import start_demo
from sceneloom.workers import QUEUES, celery_workers
from workspace.actions.accounts import setup_path

MAX_SOCKET_MESSAGE = 16 * 2**10
MAX_OPEN_FILES = 10_240  # The most that every macOS allows.


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 lets other machines in (default: %(default)s)"
    )
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    parser.add_argument("--demo", action="store_true", help="add a project of generated scenes, once")
    parser.add_argument(
        "--no-workers", action="store_true", help="leave background jobs to `sceneloom worker`"
    )


def run(options: Namespace) -> None:
    allow_many_connections()
    listener = listen(options.host, options.port)
    private = options.host in ("127.0.0.1", "localhost", "::1")
    if not private and not settings.PUBLIC_URL:
        settings.ALLOWED_HOSTS.append("*")  # We can't know the names by which others reach this machine.
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(options.host, options.host)
    address = (
        settings.PUBLIC_URL or f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}"
    )
    config = uvicorn.Config(
        "sceneloom.asgi:application",
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        ws_max_size=MAX_SOCKET_MESSAGE,
        ws_per_message_deflate=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=3,
    )
    with celery_workers(() if options.no_workers else QUEUES):
        config.load()
        print(f"Sceneloom is at {address}, with its data in {settings.HOME}. Ctrl-C stops it.")
        if private and not settings.PUBLIC_URL:
            print("Only this machine can reach it. To let remote workers in, see docs/deployment.md.")
        if options.demo:
            print(f"The demo is at {address}{start_demo().project.get_absolute_url()}")
        if path := setup_path():
            print(f"\nCreate the admin account with this one-time link:\n\n    {address}{path}\n")
        sys.stdout.flush()
        connection.close()
        uvicorn.Server(config).run([listener])


def allow_many_connections() -> None:
    """Each worker holds several, and a shell's usual limit is 1,024 open files, or 256 on macOS."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MAX_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, MAX_OPEN_FILES)
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except (OSError, OverflowError) as error:
        raise InputError(
            f"can't listen on {host}:{port} ({error}). Choose another --host or --port."
        ) from None
