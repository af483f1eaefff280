import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { SaxesParser, type SaxesTagPlain } from 'saxes';
import type { Size } from '../../../engine/grid';
import { ErrorCode, Refusal } from '../../../platform/errors';
import type { Room } from '../rules/room';
import { type Fault, isEnclosed, readBoard, type SourceLine } from './board';
import type { Budget } from './budget';
import { cleanLabel, type CollectionDraft } from './collection';

const MAX_DEPTH = 16;
const MAX_ATTRIBUTES = 64;
const MAX_FAULTS = 1_000;
const MAX_AMPERSANDS_ESCAPED = 100_000;
const DECLARATION_BYTES = 200;

export function isXml(text: string): boolean {
  return /^<(\?xml|!DOCTYPE|!--|SokobanLevels|LevelCollection|html)/i.test(text.trimStart());
}

/** A declaration stays when an editor saves the file as Unicode, so it is believed only about a code page. */
export function declaredEncoding(bytes: Uint8Array): string | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, DECLARATION_BYTES));
  const name = /^\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf|ucs|(?:us-)?ascii)([\w.:-]+)/i.exec(head)?.[1];
  return name !== undefined && iconv.encodingExists(name) && !isUtf8(bytes) ? name : undefined;
}

interface SlcLevel {
  readonly line: number;
  title: string;
  author: string;
  readonly rows: SourceLine[];
  /** As its tag states it. */
  size?: Size;
  fault?: Fault;
}

/** Reads the XML format. No DTD is fetched, and no entity but XML's own is expanded. */
export function readSlc(text: string, budget: Budget): CollectionDraft {
  const { title, author, description, levels } = new SlcReader(text, budget);
  return {
    title,
    author,
    description,
    count: levels.length,
    level(position) {
      const level = levels[position];
      const board = level.fault ?? boardOf(level, budget);
      return { line: level.line, board, title: level.title, author: level.author, moveLists: [] };
    },
  };
}

/** Spaces around a closed room are litter, unless they fill its stated size. Around an open one they are floor. */
function boardOf({ line, rows, size }: SlcLevel, { cells }: Budget): Room | Fault {
  const trimmed = rows.map(({ number, text }) => ({ number, text: text.trimEnd() }));
  const isDrawn = ({ text }: SourceLine): boolean => text !== '';
  const tidy = trimmed.slice(trimmed.findIndex(isDrawn), trimmed.findLastIndex(isDrawn) + 1);
  if (tidy.length === 0) return { line, reason: 'has no rows' };
  if (rows.length === size?.rows && rows.every(({ text }) => text.length === size.cols)) {
    return readBoard(rows, cells);
  }
  const board = readBoard(tidy, cells);
  return 'reason' in board || isEnclosed(board) ? board : readBoard(rows, cells);
}

/** Files typed by hand have `&` where XML wants `&amp;`. */
function escapeAmpersands(xml: string): string {
  if (xml.split('&', MAX_AMPERSANDS_ESCAPED).length === MAX_AMPERSANDS_ESCAPED) return xml;
  return xml.replace(/<!\[CDATA\[.*?(?:\]\]>|$)|&(?!#?\w{1,32};)/gs, (found) =>
    found === '&' ? '&amp;' : found,
  );
}

class SlcReader {
  title = '';
  author = '';
  description = '';
  readonly levels: SlcLevel[] = [];

  private readonly parser = new SaxesParser({ position: false, xmlns: false } as const);
  private readonly skippedLines: number;
  private level?: SlcLevel;
  private collectionAuthor = '';
  private isInCollection = false;
  private content = '';
  private depth = 0;
  private attributes = 0;
  private faults = 0;

  constructor(
    text: string,
    private readonly budget: Budget,
  ) {
    const xml = text.trimStart();
    this.skippedLines = text.slice(0, text.length - xml.length).replace(/[^\n]+/g, '').length;
    const { parser } = this;
    parser.on('doctype', (doctype) => {
      if (doctype.includes('<!ENTITY')) throw this.refusal('declares XML entities, which are not allowed');
    });
    parser.on('attribute', () => {
      if (++this.attributes > MAX_ATTRIBUTES) {
        throw this.refusal(`has over ${MAX_ATTRIBUTES} attributes in a tag`);
      }
    });
    parser.on('opentagstart', ({ name }) => this.begin(name));
    parser.on('opentag', (tag) => this.open(tag));
    parser.on('closetag', ({ name }) => this.close(name.toLowerCase()));
    parser.on('text', (content) => (this.content += content));
    parser.on('cdata', (content) => (this.content += content));
    parser.on('error', ({ message }) =>
      this.fail(`is not well-formed XML (${cleanLabel(message).replace(/\.$/, '')})`),
    );
    parser.write(escapeAmpersands(xml));
    // Levels may be missing after the last whole one.
    if (this.isInCollection && this.level === undefined) this.startLevel();
    if (this.level) this.fail('is cut short by the end of the file');
    else if (this.levels.length === 0) parser.close();
  }

  private get line(): number {
    return this.parser.line + this.skippedLines;
  }

  /** A level begins before its attributes are read, so that a fault in them is its own. */
  private begin(name: string): void {
    const element = name.toLowerCase();
    if (this.depth === 0 && element !== 'sokobanlevels' && element !== 'levelcollection') {
      throw this.refusal(`is no SLC file: it holds <${cleanLabel(name)}> in place of <SokobanLevels>`);
    }
    if (++this.depth > MAX_DEPTH) throw this.refusal(`nests elements more than ${MAX_DEPTH} deep`);
    this.attributes = 0;
    if (element === 'level') {
      if (this.level) this.fail('lacks its </Level>');
      this.startLevel();
    } else if (this.level) {
      this.refuseLooseText();
    } else if (element === 'title' || element === 'description') {
      this.content = '';
    }
  }

  private open({ name, attributes }: SaxesTagPlain): void {
    const element = name.toLowerCase();
    const attribute = (key: string): string =>
      Object.entries(attributes).find(([other]) => other.toLowerCase() === key)?.[1] ?? '';
    if (element === 'levelcollection') {
      this.isInCollection = true;
      this.collectionAuthor = attribute('copyright');
      this.author ||= this.collectionAuthor;
    } else if (element === 'level' && this.level) {
      this.level.size = { rows: Number(attribute('height')), cols: Number(attribute('width')) };
      this.level.title = attribute('id') || attribute('title');
      this.level.author = attribute('copyright') || attribute('author') || this.collectionAuthor;
    }
  }

  private startLevel(): void {
    this.budget.levels.spend(1);
    this.level = { line: this.line, title: '', author: '', rows: [] };
    this.levels.push(this.level);
    this.content = '';
  }

  private close(element: string): void {
    this.depth--;
    if (this.level) {
      if (element === 'l') {
        this.budget.lines.spend(1);
        this.level.rows.push({ number: this.line, text: this.content.replaceAll('\xA0', ' ') });
      } else if (element === 'level') {
        this.refuseLooseText();
        this.level = undefined;
      }
      this.content = '';
    } else if (element === 'levelcollection') {
      this.isInCollection = false;
    } else if (element === 'title') {
      this.title ||= this.content;
    } else if (element === 'description') {
      this.description ||= this.content;
    }
  }

  private refuseLooseText(): void {
    if (this.content.trim() !== '') this.fail('has text outside its <L> rows');
    this.content = '';
  }

  /** A fault inside a level costs only that level. */
  private fail(reason: string): void {
    if (this.level === undefined || ++this.faults > MAX_FAULTS) throw this.refusal(reason);
    this.level.fault ??= { line: this.line, reason };
  }

  private refusal(reason: string): Refusal {
    return new Refusal(ErrorCode.InvalidInput, `Line ${this.line}: the file ${reason}.`);
  }
}
