"""What every process does before it touches the database."""

import os


def configure() -> None:
    """Load Django."""
    import django

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sceneloom.settings")
    django.setup()


def migrate() -> None:
    """Bring the database, which may not exist yet, up to date."""
    from django.conf import settings
    from django.core.management import call_command
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor
    from filelock import FileLock

    with FileLock(settings.HOME / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)
