-- Both are null for a student stored before now, and are then read from the Canvas identity.
ALTER TABLE people ADD COLUMN login TEXT;
ALTER TABLE people ADD COLUMN sections TEXT; -- JSON
ALTER TABLE people ADD COLUMN withdrawn BIGINT NOT NULL DEFAULT 0;
-- Nobody knows whether an older token was used, so it counts as used.
ALTER TABLE people ADD COLUMN token_used BIGINT NOT NULL DEFAULT 1;
-- A merged student's row stays, so that a roster which names them finds the student who has their work.
ALTER TABLE people ADD COLUMN merged_into TEXT;

-- Append-only: each row is written in the same commit as the change that it describes.
CREATE TABLE audit (
  seq INTEGER PRIMARY KEY,
  at BIGINT NOT NULL,
  actor TEXT NOT NULL,
  action TEXT NOT NULL,
  subject TEXT NOT NULL,
  person_id TEXT, -- whom the change is about, if anyone
  before_change TEXT, -- JSON
  after_change TEXT -- JSON
);
