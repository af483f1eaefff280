import { readFileSync } from 'node:fs';
import escapeHtml from 'escape-html';
import { roundMarks } from '../../engine/report';
import { counted } from '../../platform/cli/terminal';
import { packagePath } from '../../platform/paths';
import { plainText } from '../reports/plain-text';
import { fractionOf } from '../reports/result';
import type { Result } from '../row';
import { type Gradebook, LATE } from './gradebook';
import type { MatchedRow } from './match-rows';

export interface MarkedClass {
  readonly matched: readonly MatchedRow[];
  readonly gradebook?: Gradebook;
  /** Groups of hand-ins that are the same but for white space and comments. */
  readonly copies: readonly (readonly MatchedRow[])[];
  /** Sentences on the run as a whole. */
  readonly remarks: readonly string[];
}

const BANDS = 10;
const MAX_FAULTS = 12;

/** One page for the teacher, which runs no script and loads nothing. */
export function summaryPage(marked: MarkedClass): string {
  const { matched, gradebook, remarks } = marked;
  const results = matched.flatMap(({ result }) => result ?? []);
  const title = text(gradebook?.title ?? results.at(0)?.title ?? 'Marks');
  const marks = matched.reduce((sum, row) => sum + row.marks.size, 0);
  const opening = [
    `${results.length} of ${counted(matched.length, 'hand-in')} marked.`,
    gradebook
      ? `The gradebook has ${counted(marks, 'mark')}, scaled to its maximum of ${gradebook.maximum}.`
      : '',
    ...remarks,
    ...uploadAdvice(marked),
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}: summary</title>
<style>${readFileSync(packagePath('assets', 'summary.css'), 'utf8')}</style>
</head>
<body>
<h1>${title}</h1>
<p>${text(opening.join(' '))}</p>
<div class="charts">
<section><h2>The spread of marks</h2>${spread(results)}</section>
<section><h2>The commonest faults</h2>${faults(results)}</section>
</div>
<section><h2>Hand-ins that need a look</h2>${toReview(matched)}</section>
<section><h2>Hand-ins that are the same but for white space and comments</h2>${sameCode(marked)}</section>
${gradebook ? withoutHandIn(gradebook, matched) : ''}
<section><h2>Every hand-in</h2>${matched.map(details).join('\n')}</section>
</body>
</html>
`;
}

/** What the platform will do with the returned files that a teacher would not expect. */
export function uploadAdvice({ matched, gradebook }: MarkedClass): string[] {
  if (matched.some(({ submission }) => submission.origin?.isQuiz)) {
    return [
      "These are a quiz's uploads, so a mark replaces that of the whole quiz, and Canvas cannot take feedback.zip.",
    ];
  }
  return gradebook?.platform === 'Moodle'
    ? ['Upload gradebook.csv first and feedback.zip after it, or Moodle will skip the marks.']
    : [];
}

function text(raw: string): string {
  return escapeHtml(plainText(raw));
}

function spread(results: readonly Result[]): string {
  if (results.length === 0) return '<p>Nothing was marked.</p>';
  const scores = results.map(({ score }) => score).sort((a, b) => a - b);
  const middle = (scores.length - 1) / 2;
  const median = roundMarks((scores[Math.floor(middle)] + scores[Math.ceil(middle)]) / 2);
  const mean = roundMarks(scores.reduce((sum, score) => sum + score, 0) / scores.length);
  const bands = results.map((result) => Math.floor(roundMarks(100 * fractionOf(result)) / BANDS));
  const counts = Array.from({ length: BANDS + 1 }, (_, band): [string, number] => [
    band === BANDS ? '100%' : `${10 * band} to ${10 * band + 9}%`,
    bands.filter((one) => one === band).length,
  ]);
  const range = `Marks run from ${scores[0]} to ${scores[scores.length - 1]} out of ${results[0].maxScore}.`;
  return `<p>${range} The median is ${median}, and the mean is ${mean}.</p>${bars(counts.reverse())}`;
}

/** A fault that fails several parts of one hand-in counts once. */
function faults(results: readonly Result[]): string {
  const counts = new Map<string, number>();
  for (const { parts } of results) {
    const names = parts
      .filter(({ passed }) => !passed)
      .map(({ id, fault }) => fault ?? `loses marks in ${id}`);
    for (const name of new Set(names)) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  if (counts.size === 0) return '<p>No marked hand-in has a fault.</p>';
  const commonest = [...counts].sort(([, a], [, b]) => b - a).slice(0, MAX_FAULTS);
  return `<p>Each bar counts the hand-ins with that fault.</p>${bars(commonest)}`;
}

function bars(counts: readonly (readonly [label: string, count: number])[]): string {
  const most = Math.max(...counts.map(([, count]) => count));
  const rows = counts.map(([label, count]) => {
    const bar = `<span style="width: ${Math.round((85 * count) / most)}%"></span>`;
    return `<tr><th scope="row">${text(label)}</th><td>${bar} ${count}</td></tr>`;
  });
  return `<table class="bars">\n${rows.join('\n')}\n</table>`;
}

/** Those that are only late come last, as there may be many. */
function toReview(matched: readonly MatchedRow[]): string {
  const isOnlyLate = ({ review }: MatchedRow): number => Number(review[0].startsWith(LATE));
  const flagged = matched
    .filter(({ review }) => review.length > 0)
    .sort((a, b) => isOnlyLate(a) - isOnlyLate(b));
  if (flagged.length === 0) return '<p>There are none.</p>';
  const rows = flagged.map((row) => {
    const reasons = row.review.map((reason) => `<li>${text(reason)}</li>`).join('');
    return `<tr><th scope="row">${linkTo(row, matched)}</th><td>${markOf(row)}</td><td><ul>${reasons}</ul></td></tr>`;
  });
  return `<table class="list">\n<tr><th>Hand-in</th><th>Mark</th><th>Why</th></tr>\n${rows.join('\n')}\n</table>`;
}

function sameCode({ matched, copies }: MarkedClass): string {
  if (copies.length === 0) return '<p>There are none.</p>';
  const items = copies.map((rows) => `<li>${rows.map((row) => linkTo(row, matched)).join(', ')}</li>`);
  return `<p>No mark was changed for this. Partners, and those who left a starter as it was, match too.</p>
<ul class="copies">${items.join('\n')}</ul>`;
}

function linkTo(row: MatchedRow, matched: readonly MatchedRow[]): string {
  return `<a href="#hand-in-${matched.indexOf(row)}">${text(row.student)}</a> <small>${text(row.submission.name)}</small>`;
}

function withoutHandIn({ students }: Gradebook, matched: readonly MatchedRow[]): string {
  const owners = new Set(matched.flatMap((row) => row.owners));
  const absent = students.filter((student) => !owners.has(student));
  if (absent.length === 0) return '';
  const items = absent.map(({ name, id }) => `<li>${text(name)} <small>${text(id)}</small></li>`);
  const unless = matched.some((row) => row.hasUnnamedMembers)
    ? ", unless Canvas gives them their group's mark"
    : '';
  return `<section><h2>Students with no hand-in of their own</h2>
<p>They are left out of gradebook.csv, so any marks that they have stay as they are${unless}.</p>
<ul class="names">${items.join('\n')}</ul></section>`;
}

function details(row: MatchedRow, index: number): string {
  const { student, submission, result, note, owners, feedbackPaths } = row;
  const heading = `<b>${markOf(row)}</b> ${text(student)} <small>${text(submission.name)}</small>`;
  const unsent = result && feedbackPaths.length === 0 ? '<p>This feedback is not in feedback.zip.</p>' : '';
  const names = owners.map(({ name }) => name).join(', ');
  const members = owners.length > 1 ? `<p>The group's members are ${text(names)}.</p>` : '';
  return `<details><summary>${heading}</summary>${members}${unsent}<pre id="hand-in-${index}">${text(result?.feedback ?? note)}</pre></details>`;
}

function markOf({ result }: MatchedRow): string {
  return result ? `${result.score}&nbsp;/&nbsp;${result.maxScore}` : 'none';
}
