# A bot for Connect Four, marked by its results against one of the module's opponents. Try it with:
#
#   gridref grade examples/games/connect-four.yaml --game examples -- python3 examples/python/client.py

id: bot-connect-four
title: A bot for Connect Four

tasks:
  - id: match
    type: play
    game: connect-four
    opponent: greedy
    points: 100
    games: 40 # the bot starts half of them
    zeroAt: 0.25 # a win counts 1, and a draw 0.5
    fullMarksAt: 0.7
