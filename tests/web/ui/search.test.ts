import { searchFor, searchRows } from '../../../src/web/ui/search';

test.each([
  ['Dvořák, José', 'José Dvořák'],
  ['nguyen tran', 'Trần Nguyễn'],
  ['dang', 'Đặng Sample'],
  ['soren', 'Søren Sample'],
  ['STRAUSS', 'Sam Strauß'],
  ['yildiz', 'İpek Yıldız'],
  ["o'brien", 'Sam O’Brien'],
  ['anne-marie', 'Anne Marie Sample'],
  ['１００５', 'Sam Sample 1005'],
  ['"Sam Sample" <sam@example.edu>', 'Sam Sample sam@example.edu'],
])('%s finds %s, and nobody else', (search, text) => {
  expect([text, 'José Tran 1004 jose@example.edu'].filter(searchFor(search))).toEqual([text]);
});

test.each([
  ['Lab A', ['Bo Sample Lab A']],
  ['3 mar', ['3 Mar 2027, 9:00 am']],
  ['sample a', ['Ada Sample Lab B', 'Bo Sample Lab A']],
])('%s, which has a short word, finds %j', (search, found) => {
  const rows = ['Ada Sample Lab B', 'Bo Sample Lab A', '13 Mar 2027, 3:00 pm', '3 Mar 2027, 9:00 am'];
  expect(searchRows(rows, search, (row) => row)).toEqual(found);
});
