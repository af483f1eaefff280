import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { plainText } from '../../src/autograder/reports/plain-text';
import type { MarkingResult } from '../../src/autograder/reports/result';
import { REPORT_FORMATS, type ReportFormat, writeReport } from '../../src/autograder/reports/write-report';
import { reportOf } from '../../src/engine/report';
import { writeCsv } from '../../src/platform/text/csv';

const part = (id: string, score: number, maxScore: number, feedback: string) => ({
  id,
  passed: score === maxScore,
  score,
  maxScore,
  feedback,
});
const marked: MarkingResult = {
  title: 'Lab <3>',
  report: reportOf([part('first', 10, 10, 'Won.'), part('hunt', 2.5, 15, 'Lost:\n<b>&')]),
  note: 'It was stopped.',
  output: '\x1b[31m<script>\x1b[0m\r\nPASS all\0\n',
};
const asJson = (format: ReportFormat, what = marked) => JSON.parse(writeReport(format, what, 1.2));

function readXml(xml: string) {
  const tags: { name: string; attributes: object; text: string }[] = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => tags.push({ name, attributes, text: '' }));
  parser.on('text', (text) => tags.length > 0 && (tags[tags.length - 1].text += text.trim()));
  parser.write(xml).close();
  return tags;
}

test('text quotes the output and ends with the total', () => {
  expect(writeReport('text', marked, 1)).toBe(`PASS  first  10 / 10
      Won.
FAIL  hunt   2.5 / 15
      Lost:
      <b>&

The end of the program's output:
  | <script>
  | PASS all

It was stopped.

Lab <3>: 12.5 out of 25
`);
});

test("json is the report, or the command's own value", () => {
  expect(asJson('json')).toEqual(marked.report);
  expect(asJson('json', { ...marked, json: { id: 'attempt' } })).toEqual({ id: 'attempt' });
});

test('gradescope', () => {
  const plain = { output_format: 'text', visibility: 'visible' };
  expect(asJson('gradescope')).toEqual({
    score: 12.5,
    execution_time: 2,
    output: expect.stringMatching(/It was stopped[^]*<script>\nPASS all$/),
    output_format: 'text',
    tests: [
      { name: 'first', number: '1', score: 10, max_score: 10, status: 'passed', output: 'Won.', ...plain },
      {
        name: 'hunt',
        number: '2',
        score: 2.5,
        max_score: 15,
        status: 'failed',
        output: 'Lost:\n<b>&',
        ...plain,
      },
    ],
  });
});

test('prairielearn', () => {
  expect(asJson('prairielearn')).toMatchObject({
    gradable: true,
    score: 0.5,
    message: expect.stringContaining('It was stopped.'),
    output: '<script>\nPASS all',
    tests: [{ name: 'first' }, { name: 'hunt', points: 2.5, max_points: 15, output: 'Lost:\n<b>&' }],
  });
});

test('coderunner escapes its HTML', () => {
  expect(asJson('coderunner')).toEqual({
    fraction: 0.5,
    testresults: [
      ['iscorrect', 'Part', 'Marks', 'Feedback'],
      [1, 'first', '10 / 10', 'Won.'],
      [0, 'hunt', '2.5 / 15', 'Lost:\n<b>&'],
    ],
    prologuehtml: '<p>Lab &lt;3&gt;: 12.5 out of 25</p><pre>It was stopped.</pre>',
    epiloguehtml: expect.stringMatching(/^<pre>[^<]*&lt;script&gt;\nPASS all<\/pre>$/),
  });
});

test('junit', () => {
  const tags = readXml(writeReport('junit', marked, 1));
  expect(tags[1]).toMatchObject({
    name: 'testsuite',
    attributes: { name: 'Lab <3>', tests: '2', failures: '1' },
  });
  expect(tags.filter(({ name }) => name === 'failure')).toMatchObject([{ text: 'Lost:\n<b>&' }]);
});

test('junit is well-formed, whatever the texts', () => {
  const unit = fc.oneof(
    fc.constantFrom(']]>', '"', '&', '\x1b', '\0', '\uD800', '\uFFFF', '\x85'),
    fc.string({ unit: 'binary' }),
  );
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      const xml = writeReport(
        'junit',
        { title: text, report: reportOf([part(text, 0, 1, text)]), output: text },
        1,
      );
      expect(readXml(xml).filter(({ name }) => name === 'testcase')).toHaveLength(1);
    }),
  );
});

test.each([true, false])('with no marks on offer, the fraction says whether all passed: %s', (passed) => {
  const free = { title: '', report: reportOf([{ ...part('free', 0, 0, ''), passed }]) };
  expect([asJson('prairielearn', free).score, asJson('coderunner', free).fraction]).toEqual([
    +passed,
    +passed,
  ]);
});

test.each(REPORT_FORMATS.filter((format) => format !== 'json'))(
  '%s stays under 1 MB, with the tail of the output',
  (format) => {
    const flood = '語'.repeat(50_000);
    const report = reportOf(Array.from({ length: 100 }, (_, index) => part(`t${index}`, 0, 1, flood)));
    const written = writeReport(
      format,
      { title: flood, report, note: flood, output: `${flood}last words` },
      1,
    );
    expect(Buffer.byteLength(written)).toBeLessThan(1_000_000);
    expect(written).toContain('last words');
  },
);

test('terminal codes and control characters are dropped', () => {
  expect(plainText('\x1b[2J\x1b[1;1Ha\x1b]0;title\x07b\x1b]8;;link\x1b\\c\x1b(B\x1bc\b\u202Ed\re\tf')).toBe(
    'abcd\ne\tf',
  );
});

test('no text in a CSV runs as a formula, and numbers stay numbers', () => {
  const risky = ['-', '=1+1', '+1', '-1', '@A1', '\tx', '\rx', ' =1'];
  expect(parse(writeCsv([risky]))).toEqual([risky.map((text) => `'${text}`)]);
  expect(writeCsv([[-1.5, null, 'a-b', 'x;=1', 'Last, "First"']])).toBe(
    '-1.5,,a-b,"x;=1","Last, ""First"""\n',
  );
});
