"""The starter for the HTTP lab. It needs only Python 3, and it works only while nothing goes wrong.

    python3 client.py            a practice attempt
    python3 client.py --submit   an attempt that counts

Set GRIDREF_URL and GRIDREF_TOKEN to what your course gave you.
"""

import http.client
import json
import os
import sys
import urllib.request

URL = (os.environ.get("GRIDREF_URL") or "http://127.0.0.1:3000").rstrip("/")
TOKEN = os.environ.get("GRIDREF_TOKEN") or sys.exit("Set GRIDREF_TOKEN to the token that your course gave you.")
ASSIGNMENT = os.environ.get("GRIDREF_ASSIGNMENT") or "http-lab"


def call(method, path, body=None):
    """Sends a request once, and returns the answer's JSON.

    An answer such as 503 raises urllib.error.HTTPError, which has .code and .headers.
    No answer at all raises some other OSError, or http.client.HTTPException.
    """
    headers = {"Authorization": "Bearer " + TOKEN, "Content-Type": "application/json"}
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(URL + path, data, headers, method=method)
    with urllib.request.urlopen(request, timeout=30) as response:
        return json.load(response)


def play(game_id):
    route = call("GET", f"/v1/games/{game_id}/route")["items"]
    for key in route:
        call("POST", f"/v1/games/{game_id}/moves", {"moves": key})


def main():
    practice = "--submit" not in sys.argv
    attempt = call("POST", f"/v1/assignments/{ASSIGNMENT}/attempts", {"practice": practice})
    for entry in attempt["games"]:
        try:
            play(entry["gameId"])
        except (OSError, http.client.HTTPException) as error:
            print(f"{entry['drill']}: gave up after {error}")

    attempt = call("POST", f"/v1/attempts/{attempt['id']}/finish", {})
    sys.stdout.reconfigure(errors="replace")  # not every console can show all of the feedback's signs
    for task in attempt["tasks"]:
        print(f"\n{task['feedback']}")
    if attempt["practice"]:
        print("\nThat was practice. Add --submit to make an attempt that counts.")


if __name__ == "__main__":
    main()
