/** Colour and cursor codes, window titles and links, and the short escapes, each after its escape character. */
const TERMINAL_CODE = /^(?:\[[0-?]*[ -/]*[@-~]|\]\P{Cc}*|[ -/]*[0-~])/u;
/** Control characters but for line ends and tabs, what XML forbids, and what reverses the text around it. */
const UNPRINTABLE = /[^\P{Cc}\n\t]|[\p{Cs}\p{Bidi_Control}\uFFFE\uFFFF]/gu;

/** A program's output as text that is safe at a terminal and valid in XML. */
export function plainText(text: string): string {
  const [first, ...escaped] = text.split('\x1b');
  const uncoloured = first + escaped.map((piece) => piece.replace(TERMINAL_CODE, '')).join('');
  return uncoloured.replace(/\r\n?/g, '\n').replace(UNPRINTABLE, '');
}

/** The start of `text` as plain text, with an ellipsis if there was more. */
export function plainHead(text: string, maxLength: number): string {
  const plain = plainText(text).trimEnd();
  return plain.length <= maxLength ? plain : `${plainText(plain.slice(0, maxLength))}…`;
}

/** The end of `text` as plain text, with an ellipsis if there was more. */
export function plainTail(text: string, maxLength: number): string {
  const plain = plainText(text).trimEnd();
  return plain.length <= maxLength ? plain : `…${plainText(plain.slice(-maxLength))}`;
}

/** For HTML and XML, in content and in quoted attributes. */
export function escapeMarkup(text: string): string {
  const named: Partial<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
  return text.replace(/[&<>"']/g, (character) => named[character] ?? '&#39;');
}
