-- The keys that a graded game accepts in all. Null for the usual limit.
ALTER TABLE games ADD COLUMN max_keys BIGINT;

-- The deals that a task draws from. They are kept out of its assignment's document, which is read all the time.
CREATE TABLE deal_sets (
  assignment_id TEXT NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,
  id TEXT NOT NULL, -- a hash of the deals
  deals TEXT NOT NULL, -- JSON
  PRIMARY KEY (assignment_id, id)
);
