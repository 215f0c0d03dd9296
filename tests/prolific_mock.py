"""The parts of Prolific that a study touches, on loopback."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlencode, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

STUDY, API_TOKEN = "5f0c0ffee0ddba11ad5eed01", "researcher-token"


def new_key():
    return rsa.generate_private_key(65537, 2048)


class Prolific(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.key, self.submissions, self.asked, self.study_url = new_key(), {}, [], None

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def link(self, study_url, participant, key=None, **claims):
        """Start a submission, and give the address that its participant is sent to."""
        session = f"session{len(self.submissions)}"
        self.submissions[session] = {"participant": participant, "study_id": STUDY, "status": "ACTIVE"}
        named = {"PROLIFIC_PID": participant, "STUDY_ID": STUDY, "SESSION_ID": session}
        for name, value in named.items():
            study_url = study_url.replace(f"{{{{%{name}%}}}}", value)
        claims = {"exp": time.time() + 120, "aud": study_url, "prolific": named} | claims
        token = jwt.encode(claims, jwt.Key.load(key or self.key, "RS256"), "RS256", {"kid": "one"})
        return f"{study_url}&{urlencode({'prolific_token': token})}"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        mock, address = self.server, urlsplit(self.path)
        query = {name: values[0] for name, values in parse_qs(address.query).items()}
        mock.asked.append(address.path)
        if address.path == "/.well-known/study/jwks.json":
            public = jwt.algorithms.RSAAlgorithm.to_jwk(mock.key.public_key(), as_dict=True)
            self.answer(200, json.dumps({"keys": [public | {"kid": "one", "use": "sig", "alg": "RS256"}]}))
        elif address.path == "/start":
            self.answer(302, "", Location=mock.link(mock.study_url, query["participant"]))
        elif address.path == "/submissions/complete":
            self.answer(200, f"Submitted with {query['cc']}")
        elif self.headers["Authorization"] != f"Token {API_TOKEN}":
            self.answer(401, "{}")
        else:
            found = mock.submissions.get(address.path.removeprefix("/api/v1/submissions/").rstrip("/"))
            self.answer(200 if found else 404, json.dumps(found))

    def answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in ({"Content-Type": "text/plain"} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass
