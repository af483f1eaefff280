import MarkdownIt from 'markdown-it';

/** What a part of a description is. Show the children of a type that you do not know, as later releases may add some. */
export enum DescriptionNodeType {
  Text = 'text',
  Code = 'code',
  CodeBlock = 'codeBlock',
  LineBreak = 'lineBreak',
  Rule = 'rule',
  Paragraph = 'paragraph',
  Heading = 'heading',
  Quote = 'quote',
  BulletList = 'bulletList',
  NumberedList = 'numberedList',
  ListItem = 'listItem',
  Emphasis = 'emphasis',
  Strong = 'strong',
  Strikethrough = 'strikethrough',
  Link = 'link',
  Table = 'table',
  TableRow = 'tableRow',
  TableHeading = 'tableHeading',
  TableCell = 'tableCell',
}

/** One part of a description. Make an element for each in turn, and append it to its parent's. */
export interface DescriptionNode {
  /** What it is. */
  type: DescriptionNodeType;
  /**
   * The index of the earlier node that holds it, or null at the top.
   * @isInt
   */
  parent: number | null;
  /** For `text`, `code` and `codeBlock`: plain text, never HTML. */
  text?: string;
  /** For `link`: an `http`, `https` or `mailto` address. */
  href?: string;
  /**
   * For `heading`: from 1 to 6.
   * @isInt
   */
  level?: number;
  /**
   * For `numberedList`: the number of its first item.
   * @isInt
   */
  start?: number;
}

type Token = ReturnType<MarkdownIt['parse']>[number];
type Content = Omit<DescriptionNode, 'parent'>;

const TYPES: Readonly<Partial<Record<string, DescriptionNodeType>>> = {
  text: DescriptionNodeType.Text,
  text_special: DescriptionNodeType.Text,
  softbreak: DescriptionNodeType.Text,
  code_inline: DescriptionNodeType.Code,
  code_block: DescriptionNodeType.CodeBlock,
  fence: DescriptionNodeType.CodeBlock,
  hardbreak: DescriptionNodeType.LineBreak,
  hr: DescriptionNodeType.Rule,
  paragraph_open: DescriptionNodeType.Paragraph,
  heading_open: DescriptionNodeType.Heading,
  blockquote_open: DescriptionNodeType.Quote,
  bullet_list_open: DescriptionNodeType.BulletList,
  ordered_list_open: DescriptionNodeType.NumberedList,
  list_item_open: DescriptionNodeType.ListItem,
  em_open: DescriptionNodeType.Emphasis,
  strong_open: DescriptionNodeType.Strong,
  s_open: DescriptionNodeType.Strikethrough,
  link_open: DescriptionNodeType.Link,
  table_open: DescriptionNodeType.Table,
  tr_open: DescriptionNodeType.TableRow,
  th_open: DescriptionNodeType.TableHeading,
  td_open: DescriptionNodeType.TableCell,
};

/** Past these, a description is shown as it was typed. Tables and deep nesting can make a short one huge. */
const MAX = { nodes: 5_000, depth: 40 } as const;

const markdown = new MarkdownIt({ html: false, linkify: true });
// Without this, a file name such as client.py would become a link.
markdown.linkify.set({ fuzzyLink: false });
markdown.validateLink = (url) => /^(https?:\/\/|mailto:)/i.test(url);

/** Markdown as a flat tree, which a page can show without parsing HTML. Raw HTML stays text, and an image leaves its words. */
export function descriptionNodes(description: string): DescriptionNode[] {
  const nodes: DescriptionNode[] = [];
  const parents: (number | null)[] = [null];
  for (const token of flattened(markdown.parse(description, {}))) {
    if (token.nesting < 0) {
      parents.pop();
      continue;
    }
    const parent = parents[parents.length - 1];
    const content = contentOf(token);
    if (content) nodes.push({ ...content, parent });
    if (token.nesting > 0) parents.push(content ? nodes.length - 1 : parent);
    if (nodes.length > MAX.nodes || parents.length > MAX.depth) {
      return [{ type: DescriptionNodeType.CodeBlock, parent: null, text: description }];
    }
  }
  return nodes;
}

function flattened(tokens: readonly Token[]): Token[] {
  return tokens.flatMap((token) => (token.children ? flattened(token.children) : token));
}

function contentOf(token: Token): Content | undefined {
  const type = token.hidden ? undefined : TYPES[token.type];
  switch (type) {
    case undefined:
      return undefined;
    case DescriptionNodeType.Text:
    case DescriptionNodeType.Code:
    case DescriptionNodeType.CodeBlock: {
      const text = token.type === 'softbreak' ? '\n' : token.content;
      return text === '' ? undefined : { type, text };
    }
    case DescriptionNodeType.Link: {
      // A link with no address, as in [text](), never reaches validateLink.
      const href = token.attrGet('href');
      return href ? { type, href } : undefined;
    }
    case DescriptionNodeType.Heading:
      return { type, level: Number(token.tag.slice(1)) };
    case DescriptionNodeType.NumberedList:
      return { type, start: Number(token.attrGet('start') ?? 1) };
    default:
      return { type };
  }
}
