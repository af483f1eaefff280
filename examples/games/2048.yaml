# A bot for 2048, marked by its mean score. Upload it to a server that has the game, or try it with no server:
#
#   gridref grade examples/games/2048.yaml --game examples -- python3 examples/python/client.py

id: bot-2048
title: A bot for 2048
timeLimitSeconds: 1800 # a good bot makes over 10,000 moves

tasks:
  - id: score
    type: play
    game: 2048
    points: 100
    games: 40 # one game's score is largely luck
    zeroAt: 1300 # random play scores about 1,100
    # Looking one move ahead scores about 3,000, and two moves about 7,000. For a harder task, try 5000.
    fullMarksAt: 2400
