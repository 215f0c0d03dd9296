"""The product's settings, in a throwaway home."""

import atexit
import os
import shutil
import tempfile

os.environ["SCENELOOM_HOME"] = tempfile.mkdtemp(prefix="sceneloom-tests-")
atexit.register(shutil.rmtree, os.environ["SCENELOOM_HOME"], ignore_errors=True)
# Tests never touch the services of a real installation. They use those named by TEST_ variables.
for _name in ("DATABASE_URL", "REDIS_URL", "SCENELOOM_URL", "SCENELOOM_S3_BUCKET"):
    os.environ[_name] = os.environ.get(f"TEST_{_name}", "")

from sceneloom.settings import *  # noqa: E402, F403
from sceneloom.settings import DATABASES, HOME  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}  # A file, so that threads can share it.
