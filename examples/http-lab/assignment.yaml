# A lab on speaking HTTP well. Give students README.md, which is beside this file. Its page offers client.py.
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
