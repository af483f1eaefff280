import type { Assignment, Schemas } from '../api/types.js';
import { card } from '../ui/components.js';
import { div, h, span } from '../ui/dom.js';

type DescriptionNode = Schemas['DescriptionNode'];

/** The page and the card have the first two levels. */
const HEADINGS = ['h3', 'h4', 'h5', 'h6'] as const;
const TAGS: Partial<Record<DescriptionNode['type'], keyof HTMLElementTagNameMap>> = {
  code: 'code',
  codeBlock: 'pre',
  lineBreak: 'br',
  rule: 'hr',
  paragraph: 'p',
  quote: 'blockquote',
  bulletList: 'ul',
  listItem: 'li',
  emphasis: 'em',
  strong: 'strong',
  strikethrough: 's',
  table: 'table',
  tableRow: 'tr',
  tableHeading: 'th',
  tableCell: 'td',
};

function elementOf({ type, text, href, level = 1, start = 1 }: DescriptionNode): HTMLElement {
  if (type === 'link') return h('a', { href, rel: 'noopener noreferrer' });
  if (type === 'heading') return h(HEADINGS.at(level - 1) ?? 'h6');
  if (type === 'numberedList') return h('ol', { start });
  const tag = TAGS[type];
  return tag ? h(tag, {}, text) : span('', text);
}

export function descriptionCard({ descriptionNodes = [] }: Assignment): HTMLElement | false {
  const root = div('description');
  const elements: HTMLElement[] = [];
  for (const node of descriptionNodes) {
    const element = elementOf(node);
    (node.parent === null ? root : elements[node.parent]).append(
      node.type === 'table' ? div('table', element) : element,
    );
    elements.push(element);
  }
  return elements.length > 0 && card('Description', root);
}
