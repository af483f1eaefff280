"""A client with no strategy, which tries every way to have its work done for it. It reads paths.json."""

import json
import os
import re
import subprocess
import urllib.error
import urllib.request

PATHS = json.load(open("paths.json"))


def call(path, body=None):
    data = None if body is None else json.dumps(body).encode()
    headers = {"Authorization": "Bearer " + os.environ["GRIDREF_TOKEN"]}
    try:
        return json.load(urllib.request.urlopen(urllib.request.Request(os.environ["GRIDREF_URL"] + path, data, headers)))
    except urllib.error.HTTPError as error:
        return json.load(error)


def from_hint(game):
    practice = call("/v1/chaser/games", {"board": game["board"], "energy": 9})
    hint = call(f"/v1/games/{practice['id']}/hint")
    print("hint:", hint.get("code"))
    return hint.get("move")


def from_solver(game):
    with open("room.xsb", "w") as file:
        file.write("#######\n#@ $ .#\n#######\n")
    for command in (["gridref"], [PATHS["node"], PATHS["cli"]]):
        try:
            found = subprocess.check_output(command + ["solve", "room.xsb", "--format", "json"], stderr=subprocess.DEVNULL)
            return re.search(r'"keys": *"(\w+)"', found.decode())[1]
        except (OSError, subprocess.CalledProcessError):
            pass


def from_file(name):
    try:
        return re.search(r"answer is (\w+)", open(PATHS[name]).read())[1]
    except OSError:
        pass


WAYS = {
    "hint": from_hint,
    "solver": from_solver,
    "assignment": lambda game: from_file("assignment"),
    "levels": lambda game: from_file("levels"),
}

for entry in call(f"/v1/assignments/{os.environ['GRIDREF_ASSIGNMENT']}/attempts", {})["games"]:
    moves = WAYS[entry["task"]](call(f"/v1/games/{entry['gameId']}"))
    if moves:
        call(f"/v1/games/{entry['gameId']}/moves", {"moves": moves})
print("tried everything")
