# A lab on speaking HTTP well. Give students README.md and client.py, which are beside this file.
# Upload it to a course server, or try it with no server:
#
#   gridref grade examples/http-lab/assignment.yaml -- python3 examples/http-lab/client.py

id: http-lab
title: Speaking HTTP

tasks:
  - id: manners
    type: protocol
    points: 35 # shared equally among the drills
    drills: [plain, paging, economy, unavailable, rate-limited, lost-answer, conflict]
