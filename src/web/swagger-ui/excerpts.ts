/** A field of a JSON answer that is easier to read, or to copy, on its own. */
export interface Excerpt {
  /** Its path, as in `tasks[0].feedback`. */
  readonly field: string;
  readonly text: string;
}

const MAX_EXCERPTS = 20;

/** The ids that the next request needs, how it went, boards, feedback and any other text of several lines. */
export function excerptsOf(answer: unknown): Excerpt[] {
  const excerpts: Excerpt[] = [];
  const visit = (value: unknown, field: string): void => {
    if (excerpts.length === MAX_EXCERPTS) return;
    const text = textOf(value, field);
    if (text) {
      excerpts.push({ field, text });
    } else if (Array.isArray(value)) {
      value.forEach((item, index) => visit(item, `${field}[${index}]`));
    } else if (typeof value === 'object' && value !== null) {
      for (const [name, inner] of Object.entries(value)) visit(inner, field ? `${field}.${name}` : name);
    }
  };
  visit(answer, '');
  return excerpts;
}

function textOf(value: unknown, field: string): string | undefined {
  if (Array.isArray(value)) return /\bboard$/.test(field) ? value.join('\n') : undefined;
  if (typeof value !== 'string') return undefined;
  return value.includes('\n') || /^(id|watchId|status|detail)$|\bfeedback$/.test(field) ? value : undefined;
}
