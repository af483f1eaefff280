import { execFile } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { SaxesParser } from 'saxes';
import { BOXED_IN_PARTS } from '../../../src/games/boxed-in/checker/parts';
import { CourseFunction } from '../../../src/games/boxed-in/checker/types';
import { gridref } from '../../support/cli';
import { scratchDir } from '../../support/files';
import { describeWith, findProgram } from '../../support/needs';
import { edited, PLAIN, readProgram } from './programs';
import { SAMPLES } from './samples';

const describeWithGcc = describeWith('gcc', findProgram('gcc'));
const exec = promisify(execFile);
const run = (cwd: string, program: string, args: string[] = [], env = process.env) =>
  exec(program, args, { cwd, env }).then(
    (result) => ({ ...result, code: 0 }),
    (error) => error,
  );
const JOBE_FLAGS = ['-Wall', '-Werror', '-std=c99', '-x', 'c'];
const FUNCTIONS = Object.values(CourseFunction);

/**
 * The questions share their code with the C tests, which meet every sample. Every pair takes minutes, so as a rule
 * each question meets one right sample and one faulty one, and those that test how an answer is passed in.
 */
const USUAL_PAIRS: Record<string, string[]> = {
  'the functions alone': FUNCTIONS,
  'a whole game from Visual Studio, in UTF-16': ['UndoMove'],
  'no-break spaces in a Windows code page': ['MakeBox'],
  'names and comments in other alphabets': ['MakeBox'],
  'an X in a thin box': ['MakeBox'],
  'an unclosed string': ['PrintRoom'],
  'a long layout that overruns the room': ['InitialiseRoom'],
  'row and column swapped': ['LocatePerson'],
  'a LocatePerson that the moves rely on': ['MakeMove'],
  'a crash in rooms that are not square': ['CheckGameOver'],
  'z that does nothing': ['UndoMove'],
  'functions that do not answer': ['CheckGameOver'],
  'msvc-max.c': ['LocatePerson'],
};
const PAIRS = SAMPLES.flatMap((sample) => FUNCTIONS.map((asked) => ({ ...sample, asked }))).filter(
  ({ name, asked }) =>
    process.env.GRIDREF_TEST_ALL_QUESTIONS !== undefined || USUAL_PAIRS[name]?.includes(asked),
);

function folderOf(files: Record<string, string | Buffer>) {
  const dir = scratchDir();
  for (const [name, text] of Object.entries(files)) writeFileSync(path.join(dir, name), text);
  return dir;
}

describeWithGcc('gridref export c-tests', () => {
  let tests: string;
  beforeAll(async () => {
    const dir = folderOf({ 'tests.c': (await gridref(['export', 'c-tests'])).stdout });
    await exec('gcc', ['-Wextra', '-pedantic', ...JOBE_FLAGS, 'tests.c', '-o', 'tests'], { cwd: dir });
    tests = path.join(dir, 'tests');
  });

  test.each(SAMPLES)('agrees with the check on $name', async ({ source, files, failed, says = /(?:)/ }) => {
    const dir = folderOf({ 'project2.c': source, ...files });
    const { code, stdout } = await run(dir, tests);
    expect(stdout.match(/(?<=^FAIL +)\S+/gm) ?? []).toEqual(failed);
    expect(stdout).toMatch(says);
    expect(code).toBe(failed.length === 0 ? 0 : 1);
    expect(readdirSync(dir).filter((name) => name.startsWith('gridref'))).toEqual([]);
  });

  test('says so when there is no file, or no compiler', async () => {
    expect(await run(scratchDir(), tests)).toMatchObject({
      code: 2,
      stdout: expect.stringContaining('project2.c'),
    });
    const withoutCompiler = await run(folderOf({ 'project2.c': PLAIN }), tests, [], { PATH: '/nowhere' });
    expect(withoutCompiler).toMatchObject({ code: 2, stdout: expect.stringContaining('no C compiler') });
  });
});

describeWithGcc('gridref export coderunner', () => {
  const questions: Record<string, string>[] = [];
  beforeAll(async () => {
    const parser = new SaxesParser();
    let field = '';
    const read = (text: string) => {
      const question = questions.at(-1);
      if (question && field) question[field] = (question[field] ?? '') + text;
    };
    parser.on('opentag', ({ name, attributes }) => {
      if (attributes.type === 'coderunner') questions.push({});
      if (name !== 'text') field = name;
    });
    parser.on('closetag', () => (field = ''));
    parser.on('text', read);
    parser.on('cdata', read);
    parser.write((await gridref(['export', 'coderunner'])).stdout).close();
  });

  /** Renders the template with CodeRunner's escaper for C, and builds and runs it as Jobe does by default. */
  async function submit({ template }: Record<string, string>, answer: string, files = {}) {
    const [before, after, ...others] = template.split("{{ STUDENT_ANSWER | e('c') }}");
    expect([others, /\{[{%#]/.exec(before + after)]).toEqual([[], null]);
    const escaped = answer
      .replace(/[\\'"]/g, '\\$&')
      .replace(/[\n\r\t\f]/g, (c) => JSON.stringify(c).slice(1, -1));
    const cwd = folderOf({ 'prog.c': before + escaped + after, ...files });
    expect(await run(cwd, 'gcc', [...JOBE_FLAGS, '-o', 'prog.c.exe', 'prog.c'])).toMatchObject({
      stderr: '',
    });
    const { code, stdout, stderr } = await run(cwd, './prog.c.exe');
    expect([code, stderr]).toEqual([0, '']);
    return JSON.parse(stdout);
  }

  const partsOf = ({ template }: Record<string, string>) =>
    [...BOXED_IN_PARTS.keys()].filter((id) => template.includes(`{"${id}", `));

  test('has a question for each function, worth what its parts are', () => {
    expect(questions.flatMap(partsOf)).toEqual([...BOXED_IN_PARTS.keys()]);
    expect(questions.map(({ defaultgrade }) => Number(defaultgrade))).toEqual([10, 10, 10, 10, 40, 10, 10]);
  });

  test.each(PAIRS)('$asked agrees with the check on $name', async ({ asked, source, files, failed }) => {
    const answer =
      typeof source === 'string' ? source : source.toString(source[0] === 0xff ? 'utf16le' : 'latin1');
    const question = questions[FUNCTIONS.indexOf(asked)];
    const rows = partsOf(question).map((id) => [Number(!failed.includes(id)), id]);
    expect(await submit(question, answer, files)).toMatchObject({
      fraction: rows.filter(([isRight]) => isRight).length / rows.length,
      testresults: [['iscorrect', 'Part'], ...rows],
    });
  });

  test('takes a lone UndoMove, whatever its comments hold', async () => {
    const [undoMove] = readProgram('cases/undo-writes-before-log.c').split('void MakeMove');
    const { fraction, epiloguehtml } = await submit(questions[6], `// Why??! {{ "\\n" \r\n${undoMove}`);
    expect(fraction).toBe(1);
    expect(epiloguehtml).toContain('before the start of an empty log');
  });

  test("shows the student's text as text", async () => {
    const { epiloguehtml } = await submit(questions[0], edited(PLAIN, ['int length = 0;', '<script>']));
    expect(epiloguehtml).toContain('&#60;script&#62;');
    expect(epiloguehtml).not.toContain('<script');
  });
});
