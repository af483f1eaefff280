import { stripVTControlCharacters } from 'node:util';

/** Control characters but for line ends and tabs, what XML forbids, and what reverses the text around it. */
const UNPRINTABLE = /[^\P{Cc}\n\t]|[\p{Cs}\p{Bidi_Control}\uFFFE\uFFFF]/gu;

/** A program's output as text that is safe at a terminal and valid in XML. */
export function plainText(text: string): string {
  return stripVTControlCharacters(text).replace(/\r\n?/g, '\n').replace(UNPRINTABLE, '');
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
