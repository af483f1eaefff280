import { fractionOf, headedOutput, headline, paragraphs, type Sheet } from './marked';
import { escapeMarkup } from './plain-text';

export function gradescopeResults(sheet: Sheet): object {
  return {
    score: sheet.score,
    execution_time: Math.ceil(sheet.seconds),
    output: paragraphs(headline(sheet), sheet.note, headedOutput(sheet)),
    // The default format would read a student's output as markup.
    output_format: 'text',
    tests: sheet.parts.map((part, index) => ({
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

export function prairieLearnResults(sheet: Sheet): object {
  return {
    gradable: true,
    score: fractionOf(sheet),
    message: paragraphs(headline(sheet), sheet.note),
    output: sheet.output,
    tests: sheet.parts.map((part) => ({
      name: part.id,
      description: sheet.title,
      points: part.score,
      max_points: part.maxScore,
      message: part.passed ? 'Passed' : 'Not passed',
      output: part.feedback,
    })),
  };
}

/** CodeRunner escapes the table's cells itself, but takes the prologue and the epilogue as HTML. */
export function codeRunnerResults(sheet: Sheet): object {
  const element = (tag: string, text: string): string => text && `<${tag}>${escapeMarkup(text)}</${tag}>`;
  return {
    fraction: fractionOf(sheet),
    testresults: [
      ['iscorrect', 'Part', 'Marks', 'Feedback'],
      ...sheet.parts.map((part) => [
        Number(part.passed),
        part.id,
        `${part.score} / ${part.maxScore}`,
        part.feedback,
      ]),
    ],
    prologuehtml: element('p', headline(sheet)) + element('pre', sheet.note),
    epiloguehtml: element('pre', headedOutput(sheet)),
  };
}
