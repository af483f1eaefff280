# An assignment with one task of each sort. Upload it to a course server, or try it with no server:
#
#   gridref grade examples/assignment.yaml -- python3 examples/python/client.py

id: lab3 # clients get this as GRIDREF_ASSIGNMENT
title: Boxes and chases

# Both dates are optional, and need a time zone. With a closesAt, the solver is closed to students until then.
# opensAt: 2027-03-01T09:00:00+13:00
# closesAt: 2027-03-15T23:59:00+13:00

# These four are the defaults.
attempts: 3 # counted attempts for each student
practice: true # practice attempts are scored alike, but never counted
keep: best # or last
timeLimitSeconds: 600 # for one attempt, which is then scored as it stands

tasks:
  # The same room for everyone, and all the points for a win.
  # In place of level, a room can be written out: xsb, or layout with rows and cols.
  - id: first
    type: solve
    points: 10
    level: starter/1

  # A new room for each attempt, so that a friend's moves are of no use.
  - id: own
    type: solve
    points: 20
    efficiency: 0.5 # half of the points are for a win, and half are scaled by the fewest moves ÷ the moves made
    generate: { rows: 8, cols: 8, boxes: 2, minMoves: 15, maxMoves: 30 }

  # Ten CHASER games, each dealt in secret and known to be winnable.
  # The board is crowded and the energy ample, so that finding paths decides the marks and luck hardly does.
  - id: hunt
    type: chase
    points: 20
    games: 10
    fullMarksAt: 0.8 # eight wins earn all the points
    partial: 0 # a game that is not won earns this much of the share of targets arrested
    closeHints: true # or a client could copy its board into a practice game, and ask for hints there
    rows: 14
    cols: 14
    obstacles: 70
    targets: 8
    energy: 50
