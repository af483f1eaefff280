import type { Person } from './store';

/** The name, and what tells its bearer from a namesake. */
export function nameOf({ name, email, studentNumber, login, role }: Person): string {
  return `${name} (${[email ?? login, studentNumber].filter(Boolean).join(', ') || role})`;
}
