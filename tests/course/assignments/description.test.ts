import { descriptionNodes } from '../../../src/course/assignments/description';
import { useCourse, WALK } from '../../support/course';
import { scratchSqlite } from '../../support/databases';

/** The tree as text, such as `paragraph(a strong(b))`. */
function outline(markdown: string) {
  const nodes = descriptionNodes(markdown);
  const under = (parent: number | null) =>
    nodes
      .map(({ type, text, href, level, start, ...node }, index) => {
        if (node.parent !== parent) return '';
        return type === 'text' ? text : `${type}${href ?? level ?? start ?? ''}(${text ?? under(index)})`;
      })
      .join('');
  return under(null);
}

test.each([
  ['## Aim\r\nWin *all* `d`\r\nrooms', 'heading2(Aim)paragraph(Win emphasis(all) code(d)\nrooms)'],
  ['3. a\n   - **b**', 'numberedList3(listItem(abulletList(listItem(strong(b)))))'],
  ['```\n#@$.#\n```', 'codeBlock(#@$.#\n)'],
  ['|a|\n|-|\n|b|', 'table(tableRow(tableHeading(a))tableRow(tableCell(b)))'],
  ['[a](https://example.edu/) client.py', 'paragraph(linkhttps://example.edu/(a) client.py)'],
  ['![a board](https://example.edu/a.png)', 'paragraph(a board)'],
  ['<b onclick="go()">a</b> &amp; \\*', 'paragraph(<b onclick="go()">a</b> & *)'],
])('%j is read', (markdown, expected) => expect(outline(markdown)).toBe(expected));

test.each([
  '[a](javascript:go())',
  '[a](JaVa&#115;cript:go())',
  '<data:text/html,a>',
  '[a](//example.edu)',
  '[a]()',
  '[a][b]\n\n[b]: file:///a',
])('%j makes no link', (markdown) => expect(outline(markdown)).not.toContain('link'));

test.each([
  `${'*a '.repeat(100)}b${' a*'.repeat(100)}`,
  `${'|a'.repeat(100)}\n${'|-'.repeat(100)}\n${'|b\n'.repeat(100)}`,
])('a description that would swell is shown as it was typed (%#)', (text) =>
  expect(descriptionNodes(text)).toEqual([{ type: 'codeBlock', parent: null, text }]),
);

test('a long link that is used many times does not swell', () => {
  const text = `${'[a] '.repeat(1000)}\n\n[a]: https://example.edu/${'a'.repeat(9000)}`;
  expect(JSON.stringify(descriptionNodes(text)).length).toBeLessThan(20 * text.length);
});

describe('over HTTP', () => {
  const course = useCourse(scratchSqlite);

  test('a student gets it as written and as nodes, until staff clear it', async () => {
    const file = `id: lab\ndescription: |\n  # Aim\n  Win.\ntasks: [${JSON.stringify(WALK)}]\n`;
    await course.staff.post('/v1/assignments', file).expect(201);
    const student = await course.enrol();
    const { body } = await student.get('/v1/assignments/lab');
    expect(body).toMatchObject({
      description: '# Aim\nWin.\n',
      descriptionNodes: descriptionNodes('# Aim\nWin.\n'),
    });
    for (const description of ['a'.repeat(20_001), 'a\u001b[2J']) {
      await course.staff.patch('/v1/assignments/lab', { description }).expect(422);
    }
    await course.staff.patch('/v1/assignments/lab', { description: null }).expect(200);
    expect((await student.get('/v1/assignments/lab')).body).not.toHaveProperty('description');
  });
});
