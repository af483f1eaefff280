import { guard, sql, type Statement } from '../../platform/db/database';
import { newId } from '../../platform/ids';
import { nameOf } from './details';
import { distinctSections } from './sections';
import type { Person } from './store';

/** The student who stays keeps their own details, and takes the other's where they have none. */
export function mergeDetails(from: Person, into: Person): Person {
  return {
    ...into,
    email: into.email ?? from.email,
    studentNumber: into.studentNumber ?? from.studentNumber,
    login: into.login ?? from.login,
    sections: distinctSections([...into.sections, ...from.sections]),
    canvas: into.canvas ?? from.canvas,
  };
}

/** Hands all that one student has to another. It reads nothing first, so it cannot miss work made meanwhile. */
export function mergeRows(from: string, into: string): Statement[] {
  return [keepIdentities, moveGames, moveAttempts, moveExtensions, moveOverrides].flatMap((step) =>
    step(from, into),
  );
}

/** Fails a commit that would give an extension or an override to a student who has just been merged away. */
export function guardNotMerged(id: string): Statement {
  return guard`UPDATE people SET merged_into = NULL WHERE id = ${id} AND merged_into IS NULL`;
}

/** A later roster may overwrite the details of the student who stays, so those are kept as an alias too. */
function keepIdentities(from: string, into: string): Statement[] {
  return [
    sql`UPDATE people SET merged_into = ${into}, token_hash = NULL WHERE id = ${from} OR merged_into = ${from}`,
    sql`INSERT INTO people (id, role, name, email, student_number, login, sections, canvas, merged_into)
        SELECT CAST(${newId()} AS TEXT), role, name, email, student_number, login, sections, canvas, id
        FROM people WHERE id = ${into}`,
  ];
}

function moveGames(from: string, into: string): Statement[] {
  return [
    sql`UPDATE games SET owner = ${into} WHERE owner = ${from}`,
    sql`INSERT INTO practice_counts (owner, games)
        SELECT CAST(${into} AS TEXT), games FROM practice_counts WHERE owner = ${from}
        ON CONFLICT (owner) DO UPDATE SET games = practice_counts.games + excluded.games`,
    sql`DELETE FROM practice_counts WHERE owner = ${from}`,
  ];
}

/** Attempts are renumbered by when they started. An open one comes last, since only the latest can be resumed. */
function moveAttempts(from: string, into: string): Statement[] {
  return [
    // Numbers must be unique at every step, so they are first moved out of the way.
    sql`UPDATE attempts SET owner = ${into}, number = -seq WHERE owner IN (${from}, ${into})`,
    sql`UPDATE attempts SET number = placed.number
        FROM (SELECT seq, ROW_NUMBER() OVER (
                PARTITION BY assignment_id, practice ORDER BY ended_at IS NULL, started_at, seq
              ) AS number
              FROM attempts WHERE owner = ${into}) AS placed
        WHERE placed.seq = attempts.seq`,
  ];
}

/** Of two extensions for one assignment, the more generous of each part is kept. */
function moveExtensions(from: string, into: string): Statement[] {
  return [
    sql`INSERT INTO extensions (assignment_id, student_id, closes_at, extra_attempts, extra_seconds)
        SELECT assignment_id, CAST(${into} AS TEXT), MAX(closes_at), MAX(extra_attempts), MAX(extra_seconds)
        FROM extensions WHERE student_id IN (${from}, ${into}) GROUP BY assignment_id
        ON CONFLICT (assignment_id, student_id) DO UPDATE
        SET closes_at = excluded.closes_at, extra_attempts = excluded.extra_attempts,
            extra_seconds = excluded.extra_seconds`,
    sql`DELETE FROM extensions WHERE student_id = ${from}`,
  ];
}

/** Of two overrides for one assignment, that of the student who stays is kept. */
function moveOverrides(from: string, into: string): Statement[] {
  return [
    sql`UPDATE overrides SET student_id = ${into}
        WHERE student_id = ${from}
          AND assignment_id NOT IN (SELECT assignment_id FROM overrides WHERE student_id = ${into})`,
    sql`DELETE FROM overrides WHERE student_id = ${from}`,
  ];
}

/** What a merge cannot keep. `conflicts` are the assignments for which both students have an override. */
export function mergeWarnings(from: Person, into: Person, conflicts: readonly string[]): string[] {
  return [
    ...(from.hasToken && from.tokenUsed
      ? [`The token of ${nameOf(from)} was in use, and has stopped working.`]
      : []),
    ...(into.withdrawn && !from.withdrawn ? [`${nameOf(into)} was withdrawn, and stays so.`] : []),
    ...(from.canvas?.id && into.canvas?.id && from.canvas.id !== into.canvas.id
      ? [
          `Both are in Canvas. Exports give marks to the Canvas ID ${into.canvas.id}, and none to ${from.canvas.id}.`,
        ]
      : []),
    ...conflicts.map((id) => `Both had an override for "${id}". That of ${nameOf(into)} is kept.`),
  ];
}
