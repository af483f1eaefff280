import type { Report } from '../../src/engine/report';

export function failedParts(report: { parts: { id: string; passed: boolean }[] }) {
  return report.parts.filter((part) => !part.passed).map((part) => part.id);
}

/** The feedback of each part that failed. */
export function failures({ parts }: Report) {
  return Object.fromEntries(parts.filter((part) => !part.passed).map((part) => [part.id, part.feedback]));
}
