import escapeHtml from 'escape-html';
import { joinLines } from '../../../../engine/grid';
import { sumMarks } from '../../../../engine/report';
import { PROTOTYPES } from '../c/adapt';
import { BOXED_IN_PARTS, type PartId } from '../parts';
import { CourseFunction } from '../types';
import { testerSource } from './tester';

interface Question {
  readonly parts: readonly PartId[];
  readonly task: string;
}

const QUESTIONS: Readonly<Record<CourseFunction, Question>> = {
  [CourseFunction.MakeBox]: {
    parts: ['make-box'],
    task: 'It stores a rectangle edged with # in design, with a newline after every line. The one, two or four cells at the centre are X, unless a side is shorter than 3.',
  },
  [CourseFunction.PrintRoom]: {
    parts: ['print-room'],
    task: 'It prints one line for each row: a space for floor, # for a wall, * for a target, O for a box, @ for a box on a target, and X for the person.',
  },
  [CourseFunction.InitialiseRoom]: {
    parts: ['initialise-room'],
    task: 'It fills the room row by row from the digits of layout. If there are too few digits, the other cells are walls. Spare digits are ignored.',
  },
  [CourseFunction.LocatePerson]: {
    parts: ['locate-person'],
    task: 'It stores the row and the column of the person, who may be on a target. Both count from 0.',
  },
  [CourseFunction.MakeMove]: {
    parts: ['walk', 'walk-on-targets', 'push', 'push-on-targets'],
    task: 'It moves the person up, left, down or right for w, a, s or d, pushing a box if floor or a target lies behind it. It adds the key to allMoves, and then 1 for a push or 0 otherwise. A blocked move changes nothing.',
  },
  [CourseFunction.CheckGameOver]: {
    parts: ['game-over'],
    task: 'It returns true if the room has at least one target, and every target holds a box.',
  },
  [CourseFunction.UndoMove]: {
    parts: ['undo'],
    task: 'It takes back the last move in allMoves, with its box, and drops that move from allMoves. If there is none, it does nothing. If your answer also holds MakeMove, that must undo for the key z.',
  },
};

const SUPPLIED =
  'Give this function and every function of your own that it calls. ROWS, COLS, the constants for the cells and the usual headers are supplied.';
/** The answer is only ever a string here, so no mistake in it can break the template. */
const ANSWER = `#pragma GCC diagnostic ignored "-Wtrigraphs"
static const char STUDENT_ANSWER[] = "{{ STUDENT_ANSWER | e('c') }}";
`;
/** Jobe's own flags turn warnings into errors, and each new gcc has new warnings. */
const SANDBOX = { compileargs: ['-std=gnu99', '-w'] };
/** The template runs the compiler several times. */
const CPU_SECONDS = 20;
const MEMORY_MB = 1000;

/** A CodeRunner question for each function, as Moodle XML. */
export function questionBank(seed: number): string {
  return joinLines([
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<quiz>',
    '  <question type="category"><category><text>$course$/top/Boxed In</text></category></question>',
    ...Object.values(CourseFunction).flatMap((name, index) => questionLines(name, index + 1, seed)),
    '</quiz>',
  ]);
}

function questionLines(name: CourseFunction, number: number, seed: number): string[] {
  const { parts, task } = QUESTIONS[name];
  const text = `<p>Write this function.</p><pre>${PROTOTYPES[name]}</pre><p>${task}</p><p>${SUPPLIED}</p>`;
  const fields = {
    defaultgrade: sumMarks(parts.map((part) => BOXED_IN_PARTS.get(part) ?? 0)),
    penalty: 0,
    hidden: 0,
    coderunnertype: 'c_program',
    prototypetype: 0,
    allornothing: 0,
    penaltyregime: 0,
    precheck: 0,
    answerboxlines: 24,
    answerpreload: `${PROTOTYPES[name]}\n{\n\n}\n`,
    answer: '',
    validateonsave: 0,
    template: ANSWER + testerSource(parts, seed, 'main-coderunner'),
    iscombinatortemplate: 1,
    language: 'c',
    grader: 'TemplateGrader',
    cputimelimitsecs: CPU_SECONDS,
    memlimitmb: MEMORY_MB,
    sandboxparams: JSON.stringify(SANDBOX),
  };
  return [
    '  <question type="coderunner">',
    `    <name><text>Boxed In ${number}: ${name}</text></name>`,
    `    <questiontext format="html"><text>${escapeHtml(text)}</text></questiontext>`,
    '    <generalfeedback format="html"><text></text></generalfeedback>',
    ...Object.entries(fields).map(([field, value]) => `    <${field}>${content(String(value))}</${field}>`),
    // The cases are in the template. This one is for the versions of CodeRunner that insist on having one.
    '    <testcases>',
    '      <testcase testtype="0" useasexample="0" hiderestiffail="0" mark="1.0000000">',
    '        <testcode><text>/* The cases are in the template. */</text></testcode>',
    ...['stdin', 'expected', 'extra'].map((field) => `        <${field}><text></text></${field}>`),
    '        <display><text>SHOW</text></display>',
    '      </testcase>',
    '    </testcases>',
    '  </question>',
  ];
}

function content(text: string): string {
  return /[<>&"]/.test(text) ? `<![CDATA[${text.replaceAll(']]>', ']]]]><![CDATA[>')}]]>` : text;
}
