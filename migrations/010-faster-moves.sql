-- A table without a rowid keeps whole rows in its index. Four receipts filled a page, so each new one split pages all
-- over the table. With a rowid they are added at the end, and only their short ids are scattered.
CREATE TABLE appended_receipts (
  id TEXT NOT NULL PRIMARY KEY,
  fingerprint TEXT NOT NULL,
  note TEXT NOT NULL,
  created_at BIGINT NOT NULL
);
INSERT INTO appended_receipts SELECT id, fingerprint, note, created_at FROM receipts;
DROP TABLE receipts;
ALTER TABLE appended_receipts RENAME TO receipts;
CREATE INDEX receipts_by_age ON receipts (created_at);

-- Anonymous games get a running total of their own.
INSERT INTO practice_counts (owner, games)
SELECT '*anonymous', COUNT(*) FROM games WHERE owner IS NULL HAVING COUNT(*) > 0;

-- One row, which counts the changes to who may do what. A server trusts the tokens that it knows while it stands.
CREATE TABLE access_changes (
  id BIGINT NOT NULL PRIMARY KEY,
  count BIGINT NOT NULL
);
