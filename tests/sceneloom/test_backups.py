import stat
import zipfile

import pytest

from tests.faults.rush import Rush
from tests.services import Postgres
from tests.sites import Site
from tests.support import MAN_ON_HORSE


def exported(site, slug):
    out = site.home / "out"
    site.command("export", "--project", slug, "--out", out, "--photos")
    return {path.relative_to(out): path.read_bytes() for path in out.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A stopped site, a backup taken in the middle of a rush, one taken after it, and the release made next."""
    folder = tmp_path_factory.mktemp("backups")
    with Site(folder / "home") as site:
        admin = site.admin()
        with Rush(site, admin) as rush:
            before = list(rush.acknowledged)
            site.command("backup", folder / "during.zip")
            rush.goes_on()
        assert not rush.failures
        task = admin.post(f"projects/{rush.slug}/next", json={"kind": "ground"}).json()
        graph = MAN_ON_HORSE | {
            "objects": [thing | {"box": [1, 2, 9, 9]} for thing in MAN_ON_HORSE["objects"]]
        }
        admin.post(f"assignments/{task['id']}/submit", json={"graph": graph}).raise_for_status()
    site.command("backup", "--out", folder / "after.zip")
    return folder, rush.slug, before, admin.token, exported(site, rush.slug)


def test_a_backup_taken_during_work_has_all_that_was_acknowledged_before_it(original, tmp_path):
    folder, slug, before, token, _ = original
    assert stat.S_IMODE((folder / "during.zip").stat().st_mode) == 0o600
    site = Site(tmp_path)
    site.command("restore", folder / "during.zip")
    with site:
        images = site.client(token).get(f"projects/{slug}/images").json()["results"]
        assert site.client(token).get(images[0]["url"]).content.startswith(b"\xff\xd8")
    assert set(before) <= {sentence["text"] for image in images for sentence in image["record"]["sentences"]}
    assert (tmp_path / "secret.key").read_text() == (folder / "home/secret.key").read_text()


def test_a_restored_backup_gives_the_same_release_on_postgresql_and_back_on_sqlite(original, tmp_path):
    folder, slug, _, _, release = original
    with Postgres() as postgres:
        cluster = Site(tmp_path / "cluster", DATABASE_URL=postgres.url)
        cluster.command("restore", folder / "after.zip")
        cluster.command("backup", tmp_path / "cluster.zip")
        assert exported(cluster, slug) == release
        assert cluster.command("token", "newcomer", "--project", slug, "--role", "worker").stdout
    single = Site(tmp_path / "single")
    single.command("restore", tmp_path / "cluster.zip")
    assert exported(single, slug) == release


def test_restoring_never_overwrites_data_unasked(original):
    folder, *_ = original
    site = Site(folder / "home")
    assert "has data already" in site.command("restore", folder / "during.zip", check=False).stderr
    assert "not a Sceneloom backup" in site.command("restore", __file__, "--replace", check=False).stderr
    site.command("restore", folder / "during.zip", "--replace")
    assert len(list((site.home / "backups").glob("before-restore-*.zip"))) == 1


def test_the_database_is_backed_up_before_a_migration_and_that_backup_restores(tmp_path):
    old, new = Site(tmp_path / "old"), Site(tmp_path / "new")
    old.command("migrate")
    old.python("from workspace.actions.projects import create_project; create_project('Kept')")
    old.command("migrate", "sessions", "zero")
    assert "backed up in" in old.command("token", "ada", "--project", "kept", "--role", "owner").stderr
    [backup] = (old.home / "backups").iterdir()
    assert "database.sqlite3" in zipfile.ZipFile(backup).namelist()
    new.command("restore", backup)
    assert new.command("token", "ada", "--project", "kept", "--role", "owner").stdout
