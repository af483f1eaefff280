-- Rosters and tokens are stored in one commit. This settles any staged change that a process left unfinished.

-- A change that was shown has happened, so its details and tokens are copied into place.
UPDATE people
SET name = s.name, email = s.email, student_number = s.student_number, login = s.login,
    sections = s.sections, canvas = s.canvas
FROM staged_students s
WHERE s.id = people.id AND s.import_id IN (SELECT id FROM staged_imports WHERE is_shown = 1);
UPDATE people SET token_hash = staged_token_hash
WHERE staged_token_by IN (SELECT id FROM staged_imports WHERE is_shown = 1);

-- Any other is undone. Nobody has seen its students or their tokens, so no row refers to them.
DELETE FROM people WHERE import_id IN (SELECT id FROM staged_imports WHERE is_shown = 0);
DELETE FROM audit WHERE import_id IN (SELECT id FROM staged_imports WHERE is_shown = 0);

DROP VIEW shown_audit;
DROP VIEW shown_people;
DROP TABLE staged_students;
DROP TABLE staged_imports;
DROP INDEX audit_by_import;
DROP INDEX people_by_import;
DROP INDEX people_by_staged_token;
DROP INDEX people_unstaged;
ALTER TABLE audit DROP COLUMN import_id;
ALTER TABLE people DROP COLUMN import_id;
ALTER TABLE people DROP COLUMN staged_token_hash;
ALTER TABLE people DROP COLUMN staged_token_by;

CREATE VIEW named_audit AS
SELECT a.*,
       (SELECT name FROM people WHERE id = a.actor) AS actor_name,
       (SELECT name FROM people WHERE id = a.person_id) AS person_name
FROM audit a;
