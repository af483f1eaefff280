import type { Kind } from '../api/types.js';
import { page, tabs } from '../ui/components.js';
import type { Child } from '../ui/dom.js';
import { address } from '../ui/navigation.js';

type Heading = Pick<Kind, 'kind' | 'title'> & { readonly description?: string };

export function playHash(kind: string): string {
  return address`#/play/${kind}`;
}

/** The heading of a game's first page, with a tab for each game that the server has. */
export function frontPage(kinds: readonly Kind[], current: Heading, ...content: Child[]): HTMLElement {
  const { kind, title, description } = current;
  const aside = tabs(playHash(kind), ...kinds.map((each) => [each.title, playHash(each.kind)] as const));
  return page({ title: `Play ${title}`, note: description, aside }, ...content);
}
