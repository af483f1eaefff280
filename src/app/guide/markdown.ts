import MarkdownIt from 'markdown-it';

type Token = ReturnType<MarkdownIt['parse']>[number];

/** Gives the address of a file that a page refers to, or undefined if it is not served. */
type Locate = (target: string) => string | undefined;

const markdown = new MarkdownIt();
// A wide table scrolls by itself, so that the page never does.
markdown.renderer.rules.table_open = (): string => '<div class="table" tabindex="0"><table>';
markdown.renderer.rules.table_close = (): string => '</table></div>';

function textOf({ children }: Token): string {
  return (children ?? []).map(({ content }) => content).join('');
}

/** The same anchor that GitHub gives the heading, so that one link serves both. */
function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');
}

function relocate(href: string, locate: Locate): string | undefined {
  if (/^(#|[a-z]+:)/.test(href)) return href;
  const [target] = href.split('#');
  return locate(target)?.concat(href.slice(target.length));
}

/** A link to what is not served, such as a teachers' page, keeps only its words. */
function relocateLinks(tokens: readonly Token[], locate: Locate): void {
  let isServed = true;
  for (const token of tokens) {
    if (token.type === 'image') token.attrSet('src', relocate(token.attrGet('src') ?? '', locate) ?? '');
    if (token.type === 'link_open') {
      const href = relocate(token.attrGet('href') ?? '', locate);
      isServed = href !== undefined;
      token.attrSet('href', href ?? '');
    }
    if (token.tag === 'a') token.hidden = !isServed;
  }
}

/** A page of the manual as HTML. Its first heading is its title. */
export function renderMarkdown(source: string, locate: Locate): { titleHtml: string; bodyHtml: string } {
  const tokens = markdown.parse(source, {});
  const headings: string[] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.children) relocateLinks(token.children, locate);
    if (token.type !== 'heading_open') continue;
    const heading = textOf(tokens[index + 1]);
    token.attrSet('id', anchorOf(heading));
    headings.push(heading);
  }
  return {
    titleHtml: markdown.utils.escapeHtml(headings.at(0) ?? ''),
    bodyHtml: markdown.renderer.render(tokens, markdown.options, {}),
  };
}
