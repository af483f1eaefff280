import type { Part } from '../../engine/report';
import { headedOutput, headline, paragraphs, type PlainReport } from './marked';

const INDENT = '      ';

/** For people. The total comes last, and the program's own output is quoted so that it cannot pass for marks. */
export function textReport(report: PlainReport): string {
  const width = report.parts.reduce((widest, part) => Math.max(widest, part.id.length), 0);
  const parts = report.parts.map((part) => describePart(part, width)).join('\n');
  const output = headedOutput(report).replaceAll('\n', '\n  | ');
  return `${paragraphs(parts.trimEnd(), output, report.note, headline(report))}\n`;
}

function describePart({ id, passed, score, maxScore, feedback }: Part, width: number): string {
  const heading = `${passed ? 'PASS' : 'FAIL'}  ${id.padEnd(width)}  ${score} / ${maxScore}`;
  if (feedback === '') return heading;
  const lines = feedback.split('\n').map((line) => line && INDENT + line);
  return [heading, ...lines, ...(lines.length > 1 ? [''] : [])].join('\n');
}
