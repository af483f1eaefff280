import { readSession, writeSession } from '../api/session.js';
import { iconButton, setAvailable } from './controls.js';
import { type Child, div, h, setChildren } from './dom.js';
import { formatNumber, formatTime } from './format.js';
import { searchRows } from './search.js';

interface Order<Row> {
  readonly name: string;
  /** What the column is searched and sorted by. Null sorts below any number. */
  readonly value: (row: Row) => string | number | null;
}

export interface Column<Row> extends Order<Row> {
  /** By default, the value. */
  readonly show?: (row: Row) => Child;
  /** What it is searched by in place of the value, as a time is by the words that show it. */
  readonly text?: (row: Row) => string;
  readonly isNumber?: boolean;
  /** More that a row can be found by. A table with such a column has a search box, and stacks on a phone. */
  readonly keywords?: (row: Row) => string;
  /** The groups that a row is in, such as its sections. The table then has a filter that picks one. */
  readonly groups?: (row: Row) => readonly string[];
  /** A second way to sort by this column. */
  readonly otherOrder?: Order<Row>;
}

const PAGE_ROWS = 25;
const COLLATOR = new Intl.Collator(undefined, { numeric: true });

function compare(a: string | number | null, b: string | number | null): number {
  if (typeof a === 'string' || typeof b === 'string') {
    return COLLATOR.compare(String(a ?? ''), String(b ?? ''));
  }
  return (a ?? -1) - (b ?? -1);
}

function cell<Row>({ name, value, show, isNumber }: Column<Row>, row: Row): HTMLElement {
  const plain = value(row);
  const content = show?.(row) ?? (typeof plain === 'string' ? plain : formatNumber(plain));
  const element = h('td', { className: isNumber ? 'number' : '' }, content !== '' && content);
  // On a phone, each cell carries its own heading.
  element.dataset.heading = name;
  return element;
}

/** Sorts by any column, and shows a page at a time. The tab remembers its search, filter, order and page. */
class Table<Row> {
  readonly element: HTMLElement;
  private readonly body = h('tbody');
  private readonly sorters: { order: Order<Row>; control: HTMLElement }[] = [];
  private readonly range = h('span', { className: 'muted', role: 'status' });
  private readonly search = h('input', {
    type: 'search',
    placeholder: 'Search',
    oninput: () => this.turnTo(0),
  });
  private readonly filter = h('select', { onchange: () => this.turnTo(0) });
  private readonly groupsOf?: Column<Row>['groups'];
  private readonly back = iconButton('left', 'Previous page', () => this.turnTo(this.first - PAGE_ROWS));
  private readonly forward = iconButton('right', 'Next page', () => this.turnTo(this.first + PAGE_ROWS));
  private readonly sessionName: string;
  private first = 0;
  /** The place from 1 of the sorter in use, negative when descending, or 0 for none. */
  private sorting = 0;

  constructor(
    name: string,
    private readonly columns: readonly Column<Row>[],
    private rows: readonly Row[],
  ) {
    this.sessionName = `table ${location.hash} ${name}`;
    this.search.ariaLabel = `Search ${name}`;
    const headers = columns.map((column) => {
      const sorters = [column, column.otherOrder].map((order) => order && this.addSorter(order));
      return h('th', { scope: 'col', className: column.isNumber ? 'number' : '' }, ...sorters);
    });
    const table = h('table', { ariaLabel: name }, h('thead', {}, h('tr', {}, ...headers)), this.body);
    const isLong = rows.length > PAGE_ROWS;
    const hasKeywords = columns.some(({ keywords }) => keywords);
    const hasSearch = isLong || (rows.length > 1 && hasKeywords);
    const pager = div('row', this.range, isLong && this.back, isLong && this.forward);
    const grouped = columns.find(({ groups }) => groups);
    this.groupsOf = grouped?.groups;
    const groups = [...new Set(rows.flatMap((row) => this.groupsOf?.(row) ?? []))].sort(COLLATOR.compare);
    if (grouped) this.offerGroups(grouped.name.toLowerCase(), groups);
    this.element = div(
      'stack',
      hasSearch && div('row spread', div('row filters', this.search, grouped && this.filter), pager),
      div(columns.length > 2 || hasKeywords ? 'table stacked' : 'table', table),
    );

    const saved = new URLSearchParams(readSession(this.sessionName));
    if (hasSearch) this.search.value = saved.get('search') ?? '';
    if (hasSearch) this.filter.value = groups.find((group) => group === saved.get('group')) ?? '';
    this.sort(Number(saved.get('sorting')));
    const first = Number(saved.get('first'));
    this.show(first < this.matches().length ? first : 0);
  }

  private offerGroups(plural: string, groups: readonly string[]): void {
    this.filter.ariaLabel = `Filter by ${plural}`;
    const options = groups.map((value) => h('option', { value }, value));
    this.filter.append(h('option', { value: '' }, `All ${plural}`), ...options);
  }

  private addSorter(order: Order<Row>): HTMLElement {
    const place = this.sorters.length + 1;
    const onclick = (): void => {
      this.sort(this.sorting === place ? -place : place);
      this.turnTo(0);
    };
    const control = h('button', { type: 'button', onclick }, order.name);
    this.sorters.push({ order, control });
    return control;
  }

  private sort(sorting: number): void {
    const chosen = this.sorters.find((_, index) => index + 1 === Math.abs(sorting));
    if (!chosen) return;
    this.sorting = sorting;
    for (const { control } of this.sorters) {
      control.className = '';
      control.parentElement?.removeAttribute('aria-sort');
    }
    chosen.control.className = sorting > 0 ? 'ascending' : 'descending';
    chosen.control.parentElement?.setAttribute('aria-sort', chosen.control.className);
    const { value } = chosen.order;
    this.rows = this.rows.toSorted((a, b) => Math.sign(sorting) * compare(value(a), value(b)));
  }

  private matches(): readonly Row[] {
    const group = this.filter.value;
    const rows = group === '' ? this.rows : this.rows.filter((row) => this.groupsOf?.(row).includes(group));
    return searchRows(rows, this.search.value, (row) =>
      this.columns.flatMap(({ value, text = value, keywords }) => [text(row), keywords?.(row)]).join('\n'),
    );
  }

  private turnTo(first: number): void {
    this.show(first);
    const state = {
      search: this.search.value,
      group: this.filter.value,
      sorting: String(this.sorting),
      first: String(this.first),
    };
    writeSession(this.sessionName, new URLSearchParams(state).toString());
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

/** It sorts by the time, and is searched by its words in the reader's zone. */
export function timeColumn<Row>(name: string, timeOf: (row: Row) => string): Column<Row> {
  const text = (row: Row): string => formatTime(timeOf(row));
  return { name, value: timeOf, text, show: (row) => h('time', { dateTime: timeOf(row) }, text(row)) };
}
