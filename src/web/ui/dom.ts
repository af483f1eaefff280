// Pages are built from nodes, never from markup, so that users' text stays text.

export type Child = Node | string | false | null | undefined;
type Properties<E> = Partial<Omit<E, 'innerHTML' | 'outerHTML' | 'style'>>;

function present(children: readonly Child[]): (Node | string)[] {
  return children.filter((child) => child !== false && child !== null && child !== undefined);
}

export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Properties<HTMLElementTagNameMap[K]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  element.append(...present(children));
  Object.assign(element, properties);
  return element;
}

export function svg<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Record<string, string | number> = {},
  ...children: Node[]
): SVGElementTagNameMap[K] {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function div(className: string, ...children: Child[]): HTMLDivElement {
  return h('div', { className }, ...children);
}

export function span(className: string, ...children: Child[]): HTMLSpanElement {
  return h('span', { className }, ...children);
}

export function link(href: string, className: string, ...children: Child[]): HTMLAnchorElement {
  return h('a', { href, className }, ...children);
}

export function setChildren(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...present(children));
}
