telemetry: off
extends:
  - recommended-strict
rules:
  # The health routes have no client errors.
  operation-4xx-response: off
  # /v1/{kind}/games also fits paths such as /v1/games/{id}, but no kind may have such a name.
  no-ambiguous-paths: off
  operation-description: error
  parameter-description: error
