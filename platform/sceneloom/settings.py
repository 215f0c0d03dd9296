"""Every setting. docs/deployment.md lists the environment variables."""

from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ

from sceneloom.secret import stored_secret
from workspace import folders

env = environ.Env()

HOME = folders.home()
HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
# An installed package carries its templates and static files. A checkout keeps them at its root.
_package = Path(__file__).resolve().parent
ASSETS = _package / "assets" if (_package / "assets").is_dir() else _package.parent.parent

DEBUG = env.bool("SCENELOOM_DEBUG", default=False)
SECRET_KEY = env.str("SCENELOOM_SECRET_KEY", default="") or stored_secret(HOME / "secret.key")

# The address at which other people reach this server.
PUBLIC_URL: str = env.str("SCENELOOM_URL", default="").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("SCENELOOM_EXTRA_HOSTS", default=[])]
if PUBLIC_URL:
    _public = urlsplit(PUBLIC_URL)
    if _public.scheme not in ("http", "https") or not _public.hostname or _public.path:
        raise environ.ImproperlyConfigured(
            f"SCENELOOM_URL must look like https://example.org, not {PUBLIC_URL}"
        )
    ALLOWED_HOSTS.append(_public.hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^(healthz|readyz|metrics)$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # This binds every name below the site's own to HTTPS for a year, so it has to be asked for.
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = env.bool(
        "SCENELOOM_HSTS_SUBDOMAINS", default=False
    )

OIDC_ISSUER: str = env.str("SCENELOOM_OIDC_ISSUER", default="").rstrip("/")
if OIDC_ISSUER:
    OIDC_CLIENT_ID: str = env.str("SCENELOOM_OIDC_CLIENT_ID")
    OIDC_CLIENT_SECRET: str = env.str("SCENELOOM_OIDC_CLIENT_SECRET")

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "drf_spectacular_sidecar",
    "workspace",
    "annotation",
    "parsing",
    "retrieval",
    "scenes",
    "sceneloom",
]
MIDDLEWARE = [
    "sceneloom.monitoring.measure_requests",
    "django.middleware.security.SecurityMiddleware",
    "workspace.middleware.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "sceneloom.urls"
FORM_RENDERER = "workspace.forms.Renderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.static", "django.contrib.humanize.templatetags.humanize"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "workspace.pages.navigation",
            ],
        },
    }
]

_database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": HOME / "sceneloom.sqlite3"}
if env.str("DATABASE_URL", default=""):
    _database = env.db("DATABASE_URL")
if "sqlite" in _database["ENGINE"]:
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        # Workers rewrite the same few pages, so copying the log back at 32 MB costs little more than at 4.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA wal_autocheckpoint=8000",
    }
DATABASES = {"default": _database | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
# Threads for workers' requests. With SQLite a second would only queue for its one writer.
WORKER_THREADS = 1 if "sqlite" in _database["ENGINE"] else 4
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL: str = env.str("REDIS_URL", default="")
CHANNEL_LAYERS: dict[str, dict[str, Any]] = {"default": {"BACKEND": "workspace.live.LocalLayer"}}
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL]},
    }
CELERY_BROKER_URL = REDIS_URL or f"sqla+sqlite:///{HOME / 'broker.sqlite3'}"
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False  # The sweep sends a job again, so no request waits for the broker.
if REDIS_URL:
    CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, "socket_connect_timeout": 2}
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None

STORAGES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "workspace.files.FolderStorage", "OPTIONS": {"location": HOME / "files"}},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
S3_BUCKET: str = env.str("SCENELOOM_S3_BUCKET", default="")
if S3_BUCKET:  # boto3 takes the keys, region and endpoint from its usual AWS_ variables.
    STORAGES["default"] = {
        "BACKEND": "storages.backends.s3.S3Storage",
        "OPTIONS": {"bucket_name": S3_BUCKET, "signature_version": "s3v4", "max_memory_size": 16 * 2**20},
    }
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
DATA_UPLOAD_MAX_MEMORY_SIZE = 4 * 2**20

AUTH_USER_MODEL = "workspace.User"
AUTHENTICATION_BACKENDS = ["workspace.sessions.Backend"]
SESSION_ENGINE = "workspace.sessions"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 60 * 24 * 3600
# Cookies are shared between the ports of a host, where other Django sites may run.
SESSION_COOKIE_NAME = "sceneloom_session"
CSRF_COOKIE_NAME = "sceneloom_csrf"
USE_I18N = False
TIME_ZONE = "UTC"

REST_FRAMEWORK = {
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_SCHEMA_CLASS": "workspace.schema.Schema",
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Sceneloom",
    "DESCRIPTION": "Send `Authorization: Bearer TOKEN`. An error has a `detail` that names its cause.",
    "VERSION": version("sceneloom"),
    "OAS_VERSION": "3.1.0",
    "POSTPROCESSING_HOOKS": ["workspace.schema.add_components"],
    "SCHEMA_PATH_PREFIX": r"/api/v1(/projects/\{slug\}(?=/))?",
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": env.str("SCENELOOM_LOG_LEVEL", default="WARNING").upper()},
    # A refused sentence or a mistyped address is no news, and some addresses hold a secret.
    "loggers": {
        "django": {"handlers": []},
        "django.request": {"level": "ERROR"},
        "workspace.running": {"level": "INFO"},
    },
}
