-- The script is kept apart from the game's deal, so that no view of the game can show when its faults are due.
CREATE TABLE drills (
  game_id TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
  revision BIGINT NOT NULL,
  script TEXT NOT NULL, -- JSON: the route and the faults
  progress TEXT NOT NULL -- JSON: the faults that have happened, and all that the mark depends on
) WITHOUT ROWID;

-- Append-only, and bounded for each game.
CREATE TABLE drill_requests (
  game_id TEXT NOT NULL REFERENCES drills (game_id) ON DELETE CASCADE,
  number BIGINT NOT NULL,
  request TEXT NOT NULL, -- JSON
  PRIMARY KEY (game_id, number)
) WITHOUT ROWID;
