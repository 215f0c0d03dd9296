"""Workers who keep submitting while something breaks, as the page does: each tries again until it is answered."""

import itertools
import threading
import time
from collections import Counter

import requests

from tests.sites import wait_for
from tests.support import photo

_numbers = itertools.count()


class Rush:
    def __init__(self, site, admin, workers=4):
        self.admin = admin
        files = {f"{n}.jpg": photo((32, 24)) for n in range(40)}
        self.slug = admin.new_project(files, sentences_per_image=100, sentences_per_worker=100)
        tokens = site.python(
            "from workspace.actions.tokens import grant_token\nfrom workspace.queries import project_named\n"
            f"print(*(grant_token(f'rush{{n}}', project_named({self.slug!r}), 'worker') for n in range({workers})))"
        )
        self.threads = [
            threading.Thread(target=self._work, args=[site.client(token)]) for token in tokens.split()
        ]
        self.acknowledged, self.failures, self.stopping = [], Counter(), threading.Event()

    def __enter__(self):
        for thread in self.threads:
            thread.start()
        self.goes_on()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        for thread in self.threads:
            thread.join()

    def goes_on(self):
        """Wait for more submits to be acknowledged."""
        wanted = len(self.acknowledged) + 12
        wait_for(lambda: len(self.acknowledged) >= wanted)

    def _work(self, api):
        while task := self._insist(api, f"projects/{self.slug}/next", {"kind": "describe"}):
            text = f"marker{next(_numbers)}"
            if self._insist(api, f"assignments/{task['id']}/submit", {"text": text}):
                self.acknowledged.append(text)
            time.sleep(0.1)

    def _insist(self, api, path, body):
        while not self.stopping.is_set():
            try:
                response = api.post(path, json=body)
                if response.status_code == 200:
                    return response.json()
                self.failures[response.status_code] += 1
            except requests.RequestException:
                self.failures["unreachable"] += 1
            time.sleep(0.1)
        return None

    def assert_nothing_lost_or_doubled(self):
        images = wait_for(
            lambda: (
                self.admin.get(f"projects/{self.slug}/images", params={"limit": 1000}).json().get("results")
            )
        )
        stored = Counter(sentence["text"] for image in images for sentence in image["record"]["sentences"])
        assert set(self.acknowledged) <= stored.keys()
        assert set(stored.values()) == {1}
