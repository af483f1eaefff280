import type { Part } from '../../engine/report';
import { headedOutput, headline, paragraphs, type Sheet } from './marked';

const INDENT = '      ';

/** For people. The total comes last, and the program's own output is quoted so that it cannot pass for marks. */
export function textReport(sheet: Sheet): string {
  const width = sheet.parts.reduce((widest, part) => Math.max(widest, part.id.length), 0);
  const parts = sheet.parts.map((part) => describePart(part, width)).join('\n');
  const output = headedOutput(sheet).replaceAll('\n', '\n  | ');
  return `${paragraphs(parts.trimEnd(), output, sheet.note, headline(sheet))}\n`;
}

function describePart({ id, passed, score, maxScore, feedback }: Part, width: number): string {
  const heading = `${passed ? 'PASS' : 'FAIL'}  ${id.padEnd(width)}  ${score} / ${maxScore}`;
  if (feedback === '') return heading;
  const lines = feedback.split('\n').map((line) => line && INDENT + line);
  return [heading, ...lines, ...(lines.length > 1 ? [''] : [])].join('\n');
}
