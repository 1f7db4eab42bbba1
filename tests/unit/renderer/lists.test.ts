import { describe, expect, test } from 'vitest';
import { accessEntries, afterChoice, collapsed } from '#renderer/shared/hotels/hotel-access.ts';
import { matchesSearch } from '#renderer/shared/search.ts';
import { sortRows } from '#renderer/shared/table/columns.ts';

test.each([
  ['hotel de l’ile', "HÔTEL DE L'ÎLE", true],
  [' ohara ', "O'Hara House", true],
  ['istanbul', 'İstanbul', true],
  ['100%_', 'The 100%_ Inn', true],
  ['100%_', 'The 1000 Inn', false],
  ['.*', 'Any hotel', false],
])('searching "%s" in "%s" is %s', (search, name, matches) => {
  expect(matchesSearch(search, [null, name])).toBe(matches);
});

test('rows sort as people count, with missing values last in both directions', () => {
  const columns = [{ key: 'cell', title: 'Cell', value: (row) => row }];
  expect(sortRows(['Inn 10', null, 'inn 9', 'Éden'], columns, 'cell')).toEqual([
    'Éden',
    'inn 9',
    'Inn 10',
    null,
  ]);
  expect(sortRows([-2, null, 0.5, -10, 0.25], columns, '-cell')).toEqual([0.5, 0.25, -2, -10, null]);
  expect(sortRows([2, 1], columns, undefined)).toEqual([2, 1]);
});

describe('hotel access', () => {
  test.each([
    ['ALL', ['all']],
    ['PAR, LYO', ['PAR', 'LYO']],
    ['', []],
  ])('the rights "%s" are read as %j', (rights, entries) => {
    expect(accessEntries(rights)).toEqual(entries);
  });

  test.each([
    [['PAR', 'LYO'], 'all', ['all']],
    [['all'], 'all', ['all']],
    [['all'], 'PAR', ['PAR']],
    [['PAR'], 'LYO', ['PAR', 'LYO']],
    [['PAR', 'LYO'], 'PAR', ['LYO']],
  ])('from %j, choosing %s gives %j', (before, chosen, after) => {
    expect(afterChoice(before, chosen)).toEqual(after);
  });

  test('no hotel and every hotel both collapse to all', () => {
    expect(collapsed([], ['1', '2'])).toEqual(['all']);
    expect(collapsed(['2', '1'], ['1', '2'])).toEqual(['all']);
    expect(collapsed(['2'], ['1', '2'])).toEqual(['2']);
  });
});
