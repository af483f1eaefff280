import type { Student } from './store';

/** The name, and what tells its bearer from a namesake. */
export function nameOf({ name, email, studentNumber, login, role }: Student): string {
  return `${name} (${[email ?? login, studentNumber].filter(Boolean).join(', ') || role})`;
}
