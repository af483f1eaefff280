import { searchFor } from '../../../src/web/ui/search';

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
