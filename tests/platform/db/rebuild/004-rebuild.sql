CREATE TABLE new_collections (
  seq INTEGER PRIMARY KEY,
  upload_id TEXT NOT NULL UNIQUE,
  id TEXT UNIQUE,
  title TEXT NOT NULL,
  author TEXT NOT NULL,
  description TEXT NOT NULL,
  level_count BIGINT NOT NULL,
  published BIGINT NOT NULL,
  created_at BIGINT NOT NULL,
  rebuilt_by TEXT NOT NULL
);
INSERT INTO new_collections SELECT *, 'sqlite' FROM collections;
DROP TABLE collections;
ALTER TABLE new_collections RENAME TO collections;
