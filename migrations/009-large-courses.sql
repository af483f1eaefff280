-- One small commit shows a staged change. Its rows are then copied into place in slices.
ALTER TABLE staged_imports ADD COLUMN is_shown BIGINT NOT NULL DEFAULT 0;
CREATE INDEX staged_students_by_id ON staged_students (id);

-- The token that a staged change will give the student, and that change's id.
ALTER TABLE people ADD COLUMN staged_token_hash TEXT;
ALTER TABLE people ADD COLUMN staged_token_by TEXT;
CREATE INDEX people_by_staged_token ON people (staged_token_by) WHERE staged_token_by IS NOT NULL;

-- People as readers must see them: with all of a staged roster once it is shown, and none of it before.
CREATE VIEW shown_people AS
SELECT p.seq, p.id, p.role, p.token_hash, p.token_used, p.withdrawn, p.merged_into,
       COALESCE(s.name, p.name) AS name,
       CASE WHEN s.id IS NULL THEN p.email ELSE s.email END AS email,
       CASE WHEN s.id IS NULL THEN p.student_number ELSE s.student_number END AS student_number,
       CASE WHEN s.id IS NULL THEN p.login ELSE s.login END AS login,
       COALESCE(s.sections, p.sections) AS sections,
       CASE WHEN s.id IS NULL THEN p.canvas ELSE s.canvas END AS canvas
FROM people p
LEFT JOIN staged_students s
  ON s.id = p.id AND EXISTS (SELECT 1 FROM staged_imports i WHERE i.id = s.import_id AND i.is_shown = 1)
WHERE NOT EXISTS (SELECT 1 FROM staged_imports i WHERE i.id = p.import_id AND i.is_shown = 0);

CREATE VIEW shown_audit AS
SELECT a.*,
       (SELECT name FROM shown_people WHERE id = a.actor) AS actor_name,
       (SELECT name FROM shown_people WHERE id = a.person_id) AS person_name
FROM audit a
WHERE NOT EXISTS (SELECT 1 FROM staged_imports i WHERE i.id = a.import_id AND i.is_shown = 0);

-- JSON: the ids of the known people whom this revision changed. Null if they are too many to list.
ALTER TABLE roster_imports ADD COLUMN changed TEXT;

-- 1 while its practice attempts are being deleted in slices, and 2 if it goes too. Those are out of sight already.
ALTER TABLE assignments ADD COLUMN clearing BIGINT NOT NULL DEFAULT 0;
CREATE INDEX assignments_clearing ON assignments (id) WHERE clearing <> 0;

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
  JOIN assignments s ON s.id = a.assignment_id AND s.clearing = 0
  LEFT JOIN extensions e ON e.assignment_id = a.assignment_id AND e.student_id = a.owner
) AS t;

-- Without these, a query that wants a few rows reads the whole of a large table.
CREATE INDEX attempts_by_assignment ON attempts (assignment_id, seq);
CREATE INDEX attempts_counted ON attempts (assignment_id, seq) WHERE practice = 0;
CREATE INDEX audit_by_person ON audit (person_id, seq) WHERE person_id IS NOT NULL;
CREATE INDEX extensions_by_deadline ON extensions (assignment_id, closes_at, student_id) WHERE closes_at IS NOT NULL;
CREATE INDEX extensions_by_student ON extensions (student_id);
CREATE INDEX overrides_by_student ON overrides (student_id);
CREATE INDEX people_staff ON people (seq) WHERE role <> 'student';
CREATE INDEX people_unstaged ON people (seq) WHERE import_id IS NULL;
CREATE INDEX people_by_merge ON people (merged_into) WHERE merged_into IS NOT NULL;
