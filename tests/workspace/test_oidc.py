import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import rsa
from django.test import Client

from workspace.models.people import User

KEY, OTHER_KEY = (rsa.generate_private_key(65537, 2048) for _ in range(2))


class Provider(BaseHTTPRequestHandler):
    """A local stand-in for an OpenID Connect provider, which hands out the token that the test set."""

    def do_GET(self):
        issuer = self.server.issuer
        key = jwt.algorithms.RSAAlgorithm.to_jwk(KEY.public_key(), as_dict=True) | {"kid": "1"}
        addresses = {
            name: f"{issuer}/{name}" for name in ("authorization_endpoint", "token_endpoint", "jwks_uri")
        }
        self.answer({"keys": [key]} if "jwks" in self.path else {"issuer": issuer, **addresses})

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.answer({"access_token": "a", "token_type": "Bearer", "id_token": self.server.id_token})

    def answer(self, value):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(value).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def sign_in(db, settings):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Provider)
    settings.OIDC_ISSUER = server.issuer = f"http://127.0.0.1:{server.server_port}"
    settings.OIDC_CLIENT_ID, settings.OIDC_CLIENT_SECRET = "sceneloom", "secret"
    threading.Thread(target=server.serve_forever, daemon=True).start()

    def go(key=KEY, state=None, next="/account/", **claims):
        browser = Client()
        asked = dict(parse_qsl(urlsplit(browser.get("/login/sso/", {"next": next}).url).query))
        usual = {
            "iss": server.issuer,
            "aud": "sceneloom",
            "sub": "7",
            "nonce": asked["nonce"],
            "preferred_username": "ada",
        }
        times = {"iat": int(time.time()), "exp": int(time.time()) + 300}
        server.id_token = jwt.encode(
            usual | times | claims, jwt.Key.load(key, "RS256"), "RS256", {"kid": "1"}
        )
        response = browser.get("/login/sso/finish/", {"code": "c", "state": state or asked["state"]})
        return response, User.objects.filter(pk=browser.session.get("_auth_user_id")).first()

    yield go
    server.shutdown()


def test_one_identity_is_one_account_and_never_someone_elses(sign_in):
    admin = User.objects.create_superuser("Ada")
    response, user = sign_in()
    assert response.url == "/account/"
    assert user != admin and not user.is_superuser and not user.has_usable_password()
    response, again = sign_in(preferred_username="renamed", next="https://elsewhere.example/")
    assert (again, response.url) == (user, "/")


@pytest.mark.parametrize(
    "wrong",
    [
        {"key": OTHER_KEY},
        {"aud": "another"},
        {"iss": "https://elsewhere.example"},
        {"nonce": "old"},
        {"exp": 1},
        {"state": "x"},
    ],
)
def test_a_token_that_is_not_for_this_sign_in_is_refused(sign_in, wrong):
    response, user = sign_in(**wrong)
    assert (response.status_code, user) == (400, None)
