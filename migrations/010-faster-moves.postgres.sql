-- PostgreSQL keeps rows apart from their index already, so its receipts stay as they are.

-- Anonymous games get a running total of their own.
INSERT INTO practice_counts (owner, games)
SELECT '*anonymous', COUNT(*) FROM games WHERE owner IS NULL HAVING COUNT(*) > 0;

-- One row, which counts the changes to who may do what. A server trusts the tokens that it knows while it stands.
CREATE TABLE access_changes (
  id BIGINT NOT NULL PRIMARY KEY,
  count BIGINT NOT NULL
);
