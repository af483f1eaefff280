import escapeHtml from 'escape-html';
import type { Part } from '../../engine/report';
import { junitError, junitReport } from './junit';
import { plainHead, plainTail } from './plain-text';
import { codeRunnerResults, gradescopeResults, prairieLearnResults } from './platforms';
import { headedOutput, headline, type MarkingResult, paragraphs, type PlainReport } from './result';

export const REPORT_FORMATS = ['text', 'json', 'gradescope', 'prairielearn', 'coderunner', 'junit'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

/** In characters. At three bytes each, a report stays under PrairieLearn's 1 MB. */
const MAX_LENGTH = { name: 200, note: 8_000, output: 8_000, feedback: 20_000, allFeedback: 200_000 };

/** `seconds` is how long the marking took. */
export function writeReport(format: ReportFormat, marked: MarkingResult, seconds: number): string {
  const plain = toPlainReport(marked, seconds);
  switch (format) {
    case 'text':
      return textReport(plain);
    case 'json':
      return asJson(marked.json ?? marked.report);
    case 'gradescope':
      return asJson(gradescopeResults(plain));
    case 'prairielearn':
      return asJson(prairieLearnResults(plain));
    case 'coderunner':
      return asJson(codeRunnerResults(plain));
    case 'junit':
      return junitReport(plain);
  }
}

/** A report that holds a reason and no mark. */
export function writeNotMarked(format: ReportFormat, reason: string): string {
  const message = `Not marked: ${plainHead(reason, MAX_LENGTH.note)}`;
  switch (format) {
    case 'text':
      return `${message}\n`;
    case 'json':
      return asJson({ message });
    case 'gradescope':
      return asJson({ output: message, output_format: 'text' });
    case 'prairielearn':
      return asJson({ gradable: false, message, format_errors: [message] });
    case 'coderunner':
      return asJson({ prologuehtml: `<p>${escapeHtml(message)}</p>` });
    case 'junit':
      return junitError(message);
  }
}

function toPlainReport(
  { title, report, note = '', output = '' }: MarkingResult,
  seconds: number,
): PlainReport {
  const share = Math.min(MAX_LENGTH.feedback, Math.floor(MAX_LENGTH.allFeedback / report.parts.length));
  return {
    ...report,
    title: plainHead(title, MAX_LENGTH.name),
    note: plainHead(note, MAX_LENGTH.note),
    output: plainTail(output, MAX_LENGTH.output),
    seconds,
    parts: report.parts.map((part) => ({
      ...part,
      id: plainHead(part.id, MAX_LENGTH.name),
      feedback: plainHead(part.feedback, share),
    })),
  };
}

function asJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

const INDENT = '      ';

/** For people. The total comes last, and the program's own output is quoted so that it cannot pass for marks. */
function textReport(report: PlainReport): string {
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
