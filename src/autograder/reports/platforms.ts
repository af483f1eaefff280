import escapeHtml from 'escape-html';
import { fractionOf, headedOutput, headline, paragraphs, type PlainReport } from './result';

export function gradescopeResults(report: PlainReport): object {
  return {
    score: report.score,
    execution_time: Math.ceil(report.seconds),
    output: paragraphs(headline(report), report.note, headedOutput(report)),
    // The default format would read a student's output as markup.
    output_format: 'text',
    tests: report.parts.map((part, index) => ({
      name: part.id,
      number: String(index + 1),
      score: part.score,
      max_score: part.maxScore,
      status: part.passed ? 'passed' : 'failed',
      output: part.feedback,
      output_format: 'text',
      visibility: 'visible',
    })),
  };
}

export function prairieLearnResults(report: PlainReport): object {
  return {
    gradable: true,
    score: fractionOf(report),
    message: paragraphs(headline(report), report.note),
    output: report.output,
    tests: report.parts.map((part) => ({
      name: part.id,
      description: report.title,
      points: part.score,
      max_points: part.maxScore,
      message: part.passed ? 'Passed' : 'Not passed',
      output: part.feedback,
    })),
  };
}

/** CodeRunner escapes the table's cells itself, but takes the prologue and the epilogue as HTML. */
export function codeRunnerResults(report: PlainReport): object {
  const element = (tag: string, text: string): string => text && `<${tag}>${escapeHtml(text)}</${tag}>`;
  return {
    fraction: fractionOf(report),
    testresults: [
      ['iscorrect', 'Part', 'Marks', 'Feedback'],
      ...report.parts.map((part) => [
        Number(part.passed),
        part.id,
        `${part.score} / ${part.maxScore}`,
        part.feedback,
      ]),
    ],
    prologuehtml: element('p', headline(report)) + element('pre', report.note),
    epiloguehtml: element('pre', headedOutput(report)),
  };
}
