const COMMENT_OR_LITERAL =
  /\/\/(?:\\\n|[^\n])*|\/\*[^]*?(?:\*\/|$)|"(?:\\[^]|[^"\\\n])*"?|'(?:\\[^]|[^'\\\n])*'?/g;

const DIRECTIVE = /^[ \t]*#(?:\\\n|[^\n])*/gm;

export function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

export function withoutDirectives(masked: string): string {
  return masked.replace(DIRECTIVE, blank);
}

/** C source with its comments, literals' contents and `#if 0` blocks blanked. Everything keeps its place. */
export function maskSource(source: string): string {
  const code = source.replace(COMMENT_OR_LITERAL, (text) =>
    text.startsWith('/') ? blank(text) : text[0] + blank(text.slice(1)),
  );
  let depth = 0;
  const lines = code.split('\n').map((line) => {
    const wasDisabled = depth > 0;
    const directive = /^\s*#\s*(\w+)/.exec(line)?.[1] ?? '';
    if (!wasDisabled) depth = Number(/^\s*#\s*if\s+0\s*$/.test(line));
    else if (directive.startsWith('if')) depth++;
    else if (directive === 'endif' || (depth === 1 && directive.startsWith('el'))) depth--;
    return wasDisabled && depth > 0 ? blank(line) : line;
  });
  return lines.join('\n');
}

/**
 * Mends what no editor shows and no compiler takes: the odd spaces of code that was copied from a web page or a PDF.
 * `#Include` gets its usual letter case.
 */
export function tidySource(text: string): string {
  return text
    .replace(/\p{Zs}/gu, ' ')
    .replace(/[\u00AD\u200B-\u200F\u2060]/g, '')
    .replace(/^([ \t]*#[ \t]*)include\b/gim, '$1include');
}
