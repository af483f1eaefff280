import escapeHtml from 'escape-html';
import { joinLines } from '../../engine/grid';
import type { Part } from '../../engine/report';
import { headedOutput, headline, paragraphs, type PlainReport } from './result';

const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';

/** One suite, with a test case for each part. */
export function junitReport(report: PlainReport): string {
  const totals = attributes({
    name: report.title,
    tests: report.parts.length,
    failures: report.parts.filter((part) => !part.passed).length,
    errors: 0,
    time: report.seconds.toFixed(3),
  });
  const summary = paragraphs(headline(report), report.note, headedOutput(report));
  return joinLines([
    DECLARATION,
    `<testsuites ${totals}>`,
    `  <testsuite ${totals}>`,
    '    <properties>',
    `      <property ${attributes({ name: 'score', value: report.score })}/>`,
    `      <property ${attributes({ name: 'maxScore', value: report.maxScore })}/>`,
    '    </properties>',
    ...report.parts.flatMap((part) => testCase(part, report.title)),
    `    <system-out>${escapeHtml(summary)}</system-out>`,
    '  </testsuite>',
    '</testsuites>',
  ]);
}

/** One test that could not be run, so that no reader takes the report for a pass. */
export function junitError(message: string): string {
  const totals = attributes({ name: 'gridref', tests: 1, failures: 0, errors: 1 });
  return joinLines([
    DECLARATION,
    `<testsuites ${totals}>`,
    `  <testsuite ${totals}>`,
    `    <testcase name="marking" classname="gridref"><error ${attributes({ message })}/></testcase>`,
    '  </testsuite>',
    '</testsuites>',
  ]);
}

function testCase({ id, passed, score, maxScore, feedback }: Part, suite: string): string[] {
  const message = attributes({ message: `${score} out of ${maxScore}` });
  const text = escapeHtml(feedback);
  return [
    `    <testcase ${attributes({ name: id, classname: suite })}>`,
    passed ? `      <system-out>${text}</system-out>` : `      <failure ${message}>${text}</failure>`,
    '    </testcase>',
  ];
}

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}="${escapeHtml(String(value))}"`)
    .join(' ');
}
