# A bot for Minesweeper. Each field that it clears earns an equal share of the points. Try it with:
#
#   gridref grade examples/games/minesweeper.yaml --game examples -- python3 examples/python/client.py

id: bot-minesweeper
title: A bot for Minesweeper

tasks:
  - id: fields
    type: play
    game: minesweeper
    settings: { rows: 12, cols: 12, mines: 12 } # few mines, so that a guess is seldom needed
    points: 100
    games: 20
