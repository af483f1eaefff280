import { iconButton, setAvailable } from './controls.js';
import { type Child, div, h, setChildren } from './dom.js';
import { formatNumber } from './format.js';

export interface Column<Row> {
  readonly name: string;
  /** What the column is searched and sorted by. Null sorts below any number. */
  readonly value: (row: Row) => string | number | null;
  /** By default, the value. */
  readonly show?: (row: Row) => Child;
  readonly isNumber?: boolean;
}

const PAGE_ROWS = 25;
const COLLATOR = new Intl.Collator(undefined, { numeric: true });

function compare(a: string | number | null, b: string | number | null): number {
  if (typeof a === 'string' || typeof b === 'string') {
    return COLLATOR.compare(String(a ?? ''), String(b ?? ''));
  }
  return (a ?? -1) - (b ?? -1);
}

/** Without case or accents, so that "zoe" finds "Zoë". */
function fold(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

function cell<Row>({ value, show, isNumber }: Column<Row>, row: Row): HTMLElement {
  const plain = value(row);
  const content = show?.(row) ?? (typeof plain === 'string' ? plain : formatNumber(plain));
  return h('td', { className: isNumber ? 'number' : '' }, content);
}

/** Sorts by any column. A long one is shown a page at a time, with a search box. */
class Table<Row> {
  readonly element: HTMLElement;
  private readonly body = h('tbody');
  private readonly headers: HTMLElement[];
  private readonly range = h('span', { className: 'muted', role: 'status' });
  private readonly search = h('input', {
    type: 'search',
    placeholder: 'Search',
    oninput: () => this.show(0),
  });
  private readonly back = iconButton('left', 'Previous page', () => this.show(this.first - PAGE_ROWS));
  private readonly forward = iconButton('right', 'Next page', () => this.show(this.first + PAGE_ROWS));
  private first = 0;

  constructor(
    name: string,
    private readonly columns: readonly Column<Row>[],
    private rows: readonly Row[],
  ) {
    this.search.ariaLabel = `Search ${name}`;
    this.headers = columns.map((column, index) => {
      const sorter = h('button', { type: 'button', onclick: () => this.sortBy(index) }, column.name);
      return h('th', { scope: 'col', className: column.isNumber ? 'number' : '' }, sorter);
    });
    const table = h('table', { ariaLabel: name }, h('thead', {}, h('tr', {}, ...this.headers)), this.body);
    const pager = div('row', this.range, this.back, this.forward);
    const tools = rows.length > PAGE_ROWS && div('row spread', this.search, pager);
    this.element = div('stack', tools, div('table', table));
    this.show(0);
  }

  private sortBy(index: number): void {
    const sign = this.headers[index].ariaSort === 'ascending' ? -1 : 1;
    for (const header of this.headers) header.ariaSort = null;
    this.headers[index].ariaSort = sign > 0 ? 'ascending' : 'descending';
    const { value } = this.columns[index];
    this.rows = this.rows.toSorted((a, b) => sign * compare(value(a), value(b)));
    this.show(0);
  }

  private matches(): readonly Row[] {
    const wanted = fold(this.search.value.trim());
    if (wanted === '') return this.rows;
    return this.rows.filter((row) =>
      this.columns.some(({ value }) => fold(String(value(row) ?? '')).includes(wanted)),
    );
  }

  private show(first: number): void {
    const rows = this.matches();
    if (first < 0 || (first > 0 && first >= rows.length)) return;
    const shown = rows.slice(first, first + PAGE_ROWS);
    const last = first + shown.length;
    this.first = first;
    setChildren(
      this.body,
      ...shown.map((row) => h('tr', {}, ...this.columns.map((column) => cell(column, row)))),
    );
    const range = `${formatNumber(first + 1)}–${formatNumber(last)} of ${formatNumber(rows.length)}`;
    setChildren(this.range, shown.length === 0 ? 'Nothing matches' : range);
    setAvailable(this.back, first > 0);
    setAvailable(this.forward, last < rows.length);
  }
}

export function table<Row>(name: string, rows: readonly Row[], columns: readonly Column<Row>[]): HTMLElement {
  return new Table(name, columns, rows).element;
}
