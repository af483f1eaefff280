import { joinLines } from '../../engine/grid';
import type { Part } from '../../engine/report';
import { headedOutput, headline, paragraphs, type Sheet } from './marked';
import { escapeMarkup } from './plain-text';

/** One suite, with a test case for each part. */
export function junitReport(sheet: Sheet): string {
  const totals = attributes({
    name: sheet.title,
    tests: sheet.parts.length,
    failures: sheet.parts.filter((part) => !part.passed).length,
    errors: 0,
    time: sheet.seconds.toFixed(3),
  });
  const summary = paragraphs(headline(sheet), sheet.note, headedOutput(sheet));
  return joinLines([
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    `  <testsuite ${totals}>`,
    '    <properties>',
    `      <property ${attributes({ name: 'score', value: sheet.score })}/>`,
    `      <property ${attributes({ name: 'maxScore', value: sheet.maxScore })}/>`,
    '    </properties>',
    ...sheet.parts.flatMap((part) => testCase(part, sheet.title)),
    `    <system-out>${escapeMarkup(summary)}</system-out>`,
    '  </testsuite>',
    '</testsuites>',
  ]);
}

function testCase({ id, passed, score, maxScore, feedback }: Part, suite: string): string[] {
  const message = attributes({ message: `${score} out of ${maxScore}` });
  const text = escapeMarkup(feedback);
  return [
    `    <testcase ${attributes({ name: id, classname: suite })}>`,
    passed ? `      <system-out>${text}</system-out>` : `      <failure ${message}>${text}</failure>`,
    '    </testcase>',
  ];
}

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}="${escapeMarkup(String(value))}"`)
    .join(' ');
}
