-- A long roster is stored in many commits. Its rows stay out of sight for as long as its import is listed here.
CREATE TABLE staged_imports (
  id TEXT PRIMARY KEY,
  touched_at BIGINT NOT NULL -- 0 once it is given up
) WITHOUT ROWID;

-- The new facts of known students, until the import's last commit copies them.
CREATE TABLE staged_students (
  import_id TEXT NOT NULL,
  place BIGINT NOT NULL,
  id TEXT NOT NULL,
  name TEXT NOT NULL,
  email TEXT,
  student_number TEXT,
  login TEXT,
  sections TEXT NOT NULL, -- JSON
  canvas TEXT, -- JSON
  PRIMARY KEY (import_id, place)
) WITHOUT ROWID;

ALTER TABLE people ADD COLUMN import_id TEXT;
ALTER TABLE audit ADD COLUMN import_id TEXT;
CREATE INDEX people_by_import ON people (import_id) WHERE import_id IS NOT NULL;
CREATE INDEX audit_by_import ON audit (import_id) WHERE import_id IS NOT NULL;
