const BLOCK_HEADER = /^( *(?:- +)?)(["']?(\w+)["']?: +(?:&\S+ +)?)[|>]([+-]?)( *| +#.*)$/;
/** Unlike a row, it does not end in a wall, and has a letter that no board has. */
const COMMENT = /^ *#(?!.*# *$).*[ac-oq-z]/i;

function indentOf(line: string): number {
  return line.search(/[^ ]/);
}

/**
 * Makes each block of a board, such as `xsb: |`, mean what it shows, and keeps every line's number.
 * YAML takes a block's margin from its first line, so after an indented top wall it would drop the other
 * rows as comments; and it would run the rows of an `xsb: >` block together.
 */
export function alignBoardBlocks(text: string, boardFields: readonly string[]): string {
  const lines = text.split('\n');
  for (let at = 0; at < lines.length; at++) {
    const header = BLOCK_HEADER.exec(lines[at]);
    if (!header || !boardFields.includes(header[3])) continue;
    const [, lead, key, , chomping, comment] = header;
    const block = blockAfter(lines, at, lead.length);
    const rows = block.slice(0, block.findLastIndex((line) => line.trim() !== '' && !COMMENT.test(line)) + 1);
    const indents = rows.filter((row) => row.trim() !== '').map(indentOf);
    const margin = indents.reduce((least, indent) => Math.min(least, indent), Infinity);
    const isRagged = indents[0] > margin;
    lines[at] = `${lead}${key}|${isRagged ? '1' : ''}${chomping}${comment}`;
    const realign = (line: string, index: number): string =>
      index < rows.length ? ' '.repeat(lead.length + 1) + line.slice(margin) : line.trimStart();
    for (const line of isRagged ? block.map(realign) : block) lines[++at] = line;
  }
  return lines.join('\n');
}

function blockAfter(lines: readonly string[], header: number, keyColumn: number): string[] {
  let end = header + 1;
  while (end < lines.length && (lines[end].trim() === '' || indentOf(lines[end]) > keyColumn)) end++;
  return lines.slice(header + 1, end);
}
