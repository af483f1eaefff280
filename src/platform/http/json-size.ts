import { ErrorCode, invalid, Refusal } from '../errors';
import { formatCount } from '../limits';

/** No valid request reaches these, and JSON.parse takes far longer for an object or a new name than for its bytes. */
const MAX_CONTAINERS = 25_000;
const MAX_FIELDS = 1_000;

/** Refuses JSON that would be slow to parse. It leaves every other fault to the parser. */
export function requireSimpleJson(text: string): void {
  if (text.length < 4 * MAX_FIELDS) return;
  /** For each object or array that is open, its fields so far. */
  const open: number[] = [];
  let containers = 0;
  let lastString = { from: 0, to: 0 };
  let field = 'body';
  let refusal: Refusal | undefined;

  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') {
      const from = at + 1;
      for (at = from; at < text.length && text[at] !== '"'; at++) if (text[at] === '\\') at++;
      lastString = { from, to: at };
    } else if (character === '{' || character === '[') {
      open.push(0);
      if (++containers > MAX_CONTAINERS) {
        refusal ??= invalid(field, `holds more than ${formatCount(MAX_CONTAINERS)} objects and arrays`);
      }
    } else if (character === '}' || character === ']') {
      open.pop();
    } else if (character === ':' && open.length > 0) {
      if (++open[open.length - 1] > MAX_FIELDS) {
        refusal ??= invalid(
          open.length === 1 ? 'body' : field,
          `has an object of more than ${formatCount(MAX_FIELDS)} fields`,
        );
      }
      if (open.length === 1) {
        field = text.slice(lastString.from, Math.min(lastString.to, lastString.from + 100));
      }
    }
  }
  if (!refusal) return;
  throw open.length === 0
    ? refusal
    : new Refusal(ErrorCode.MalformedRequest, 'The body is not valid JSON: a bracket is never closed.');
}
