"""A gridref client. It needs only Python 3.

    python3 client.py            a practice attempt, or with no token a practice game
    python3 client.py --submit   an attempt that counts

Set GRIDREF_URL, GRIDREF_TOKEN and GRIDREF_ASSIGNMENT to what your course gave you.
"""

import http.client
import json
import os
import sys
import time
import urllib.error
import urllib.request
import uuid

URL = (os.environ.get("GRIDREF_URL") or "http://127.0.0.1:3000").rstrip("/")
TOKEN = os.environ.get("GRIDREF_TOKEN")
ASSIGNMENT = os.environ.get("GRIDREF_ASSIGNMENT") or "lab3"
MAX_MOVES = 200  # for one game, so that a strategy that goes round in circles still ends
MAX_TRIES = 8  # for one request

# ---------- YOUR STRATEGY: replace this part ----------

KINDS = ("boxed-in", "chaser")  # the games that it can play
STEPS = {"w": (-1, 0), "a": (0, -1), "s": (1, 0), "d": (0, 1)}


def choose_move(game):
    """Heads for the nearest target (T) in CHASER, or the nearest box (O) in Boxed In."""
    goals = [
        (row, col)
        for row, line in enumerate(game["board"])
        for col, cell in enumerate(line)
        if cell in "TO"
    ]

    def distance_after(move):
        row = game["player"]["row"] + STEPS[move][0]
        col = game["player"]["col"] + STEPS[move][1]
        return min((abs(row - r) + abs(col - c) for r, c in goals), default=0)

    return min(game["legalMoves"], key=distance_after)


# ---------- End of your strategy ----------


def call(method, path, body=None):
    """Sends a request and returns the answer. Every try has the same key, so no move is made twice."""
    headers = {"Content-Type": "application/json", "Idempotency-Key": str(uuid.uuid4())}
    if TOKEN:
        headers["Authorization"] = "Bearer " + TOKEN
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(URL + path, data, headers, method=method)

    for tries in range(MAX_TRIES):
        wait = 0.1 * 2**tries
        try:
            with urllib.request.urlopen(request, timeout=30) as response:
                return json.load(response)
        except urllib.error.HTTPError as error:
            trouble = f"{error.code} {error.reason}"
            if "json" in error.headers.get("Content-Type", ""):
                trouble = json.load(error)["detail"]
            if error.code not in (429, 502, 503, 504):
                break
            wait = float(error.headers.get("Retry-After", wait))
        except (OSError, http.client.HTTPException) as error:
            trouble = error
        print(f"Trying again: {trouble}", file=sys.stderr)
        time.sleep(wait)
    sys.exit(f"{method} {URL}{path} failed: {trouble}")


def play(game):
    if game["kind"] not in KINDS:
        print(f"{game['kind']}: passed over, as it is not in KINDS")
        return
    print(f"Watch it at {URL}/#/watch/{game['watchId']}", flush=True)
    for _ in range(MAX_MOVES):
        if not game["legalMoves"]:  # the game is over, or the player is walled in
            break
        game = call("POST", f"/v1/games/{game['id']}/moves", {"moves": choose_move(game)})
    print(f"{game['kind']}: {game['status']} at turn {game['turn']}")


def main():
    if not TOKEN:
        play(call("POST", "/v1/chaser/games", {}))
        return

    practice = "--submit" not in sys.argv
    attempt = call("POST", f"/v1/assignments/{ASSIGNMENT}/attempts", {"practice": practice})
    for entry in attempt["games"]:
        if "drill" in entry:
            print(f"{entry['drill']}: passed over, as it is a drill")
            continue
        play(call("GET", f"/v1/games/{entry['gameId']}"))

    attempt = call("POST", f"/v1/attempts/{attempt['id']}/finish", {})
    sys.stdout.reconfigure(errors="replace")  # not every console can show all of the feedback's signs
    for task in attempt["tasks"]:
        print(f"\n{task['id']}: {task['score']} / {task['maxScore']}\n{task['feedback']}")
    print(f"\nScore: {attempt['score']} / {attempt['maxScore']}")
    if attempt["practice"]:
        print("That was practice. Add --submit to make an attempt that counts.")


if __name__ == "__main__":
    main()
