import { type Files, zipOf } from './archives';

/** Text, a number, nothing, or the XML of a cell's attributes and content. */
export type Cell = string | number | null | [attributes: string, content: string];

export const DATE_STYLE = 's="1"';
export const SEVEN_DIGITS_STYLE = 's="2"';

function cellXml(cell: Cell, address: string) {
  if (cell === null) return '';
  if (Array.isArray(cell)) return `<c r="${address}" ${cell[0]}>${cell[1]}</c>`;
  if (typeof cell === 'number') return `<c r="${address}"><v>${cell}</v></c>`;
  return `<c r="${address}" t="inlineStr"><is><t>${cell.replace(/[&<]/g, (sign) => `&#${sign.charCodeAt(0)};`)}</t></is></c>`;
}

export function sheetXml(rows: Cell[][], merges: string[] = []) {
  const data = rows.map((cells, row) => {
    const xml = cells.map((cell, column) => cellXml(cell, `${String.fromCharCode(65 + column)}${row + 1}`));
    return `<row r="${row + 1}">${xml.join('')}</row>`;
  });
  const merged = merges.map((ref) => `<mergeCell ref="${ref}"/>`).join('');
  return `<worksheet><sheetData>${data.join('')}</sheetData><mergeCells>${merged}</mergeCells></worksheet>`;
}

/** An .xlsx file with a hidden sheet, and then the sheet "Class", given as its rows or its XML. */
export function workbookOf(sheet: Cell[][] | string, more: Files = {}) {
  const link = (id: string, type: string, target: string) =>
    `<Relationship Id="${id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${target}"/>`;
  return zipOf({
    'xl/workbook.xml':
      '<workbook><sheets><sheet name="Lists" state="hidden" r:id="a"/><sheet name="Class" r:id="b"/></sheets></workbook>',
    'xl/_rels/workbook.xml.rels': `<Relationships>${link('a', 'worksheet', 'lists.xml')}${link('b', 'worksheet', '/xl/class.xml')}</Relationships>`,
    'xl/styles.xml': `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0000000"/></numFmts>
      <cellStyleXfs><xf numFmtId="0"/></cellStyleXfs>
      <cellXfs><xf numFmtId="0"/><xf numFmtId="22"/><xf numFmtId="164"/></cellXfs></styleSheet>`,
    'xl/lists.xml': sheetXml([['Hidden']]),
    'xl/class.xml': typeof sheet === 'string' ? sheet : sheetXml(sheet),
    ...more,
  });
}
