"""The HTTP lab's full solution. It repeats a move with the same Idempotency-Key."""

import http.client
import json
import os
import time
import urllib.error
import urllib.request
import uuid

URL, TOKEN = os.environ["GRIDREF_URL"], os.environ["GRIDREF_TOKEN"]


def call(method, path, body=None, if_match=None):
    """Returns the answer's JSON, or None for a 412."""
    headers = {"Authorization": "Bearer " + TOKEN, "Idempotency-Key": str(uuid.uuid4())}
    if if_match is not None:
        headers["If-Match"] = f'"{if_match}"'
    data = None if body is None else json.dumps(body).encode()
    for _ in range(10):
        wait = 0.1
        try:
            with urllib.request.urlopen(urllib.request.Request(URL + path, data, headers, method=method)) as answer:
                return json.load(answer)
        except urllib.error.HTTPError as error:
            if error.code == 412:
                return None
            if error.code not in (429, 502, 503):
                raise
            wait = float(error.headers.get("Retry-After", wait))
        except (OSError, http.client.HTTPException):
            pass
        time.sleep(wait)
    raise RuntimeError(f"{method} {path} kept failing")


def play(path):
    page = call("GET", f"{path}/route")
    route = page["items"]
    while page["next"] is not None:
        page = call("GET", f"{path}/route?cursor={page['next']}")
        route += page["items"]
    game = call("GET", path)
    while game["status"] == "playing":
        game = call("POST", f"{path}/moves", {"moves": route[game["turn"]]}, game["version"]) or call("GET", path)


attempt = call("POST", f"/v1/assignments/{os.environ['GRIDREF_ASSIGNMENT']}/attempts", {})
for entry in attempt["games"]:
    play(f"/v1/games/{entry['gameId']}")
call("POST", f"/v1/attempts/{attempt['id']}/finish", {})
