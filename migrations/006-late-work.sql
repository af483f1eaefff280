-- Like the other times here, it repeats what queries need of the document.
ALTER TABLE assignments ADD COLUMN late_until BIGINT;

CREATE TABLE overrides (
  assignment_id TEXT NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,
  student_id TEXT NOT NULL REFERENCES people (id),
  hundredths BIGINT, -- the score times 100, or null if the student is excused
  reason TEXT NOT NULL,
  PRIMARY KEY (assignment_id, student_id)
) WITHOUT ROWID;

-- Neither an open attempt's deadline nor its lateness is stored, so both follow every change of dates and every
-- extension. due_at is its owner's own closing time, and closes_at is when the dates stop this attempt.
DROP VIEW timed_attempts;
CREATE VIEW timed_attempts AS
SELECT t.*,
       CASE WHEN practice = 0 AND started_at >= due_at AND late_until > due_at THEN late_until
            ELSE due_at END AS closes_at
FROM (
  SELECT a.*,
         s.late_until,
         a.started_at + 1000 * (s.time_limit_seconds + COALESCE(e.extra_seconds, 0)) AS time_up_at,
         CASE WHEN a.ignores_dates = 1 THEN NULL
              WHEN e.closes_at > s.closes_at THEN e.closes_at
              ELSE s.closes_at END AS due_at
  FROM attempts a
  JOIN assignments s ON s.id = a.assignment_id
  LEFT JOIN extensions e ON e.assignment_id = a.assignment_id AND e.student_id = a.owner
) AS t;
