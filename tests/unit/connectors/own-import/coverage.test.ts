import { expect, test } from 'vitest';
import { countKey } from '#server/connectors/own-sources/levels.ts';
import { fileOf, heldSource } from '#tests/support/own-files.ts';

const ALL = { all_hotels: true };
const holes = (hotel, count) => Array.from({ length: count }, (_, nth) => `${hotel},Holes,pc,,,id-${nth}`);

async function after(rows: string[]) {
  const source = heldSource();
  await source.send(rows);
  return source;
}

test('a file covers the pairs in its rows, and says where findings stay open', async () => {
  const source = await after([...holes('HBV', 1), ...holes('ALD', 1), 'HBV,Training,ana,no']);
  const answer = await source.send(['HBV,Holes,other', 'HBV,Training,ana,no']);
  expect(answer).toMatchObject({ hotels: 1, opened: 1, closed: 1 });
  expect(answer.notes).toMatchObject([{ code: 'own_uncovered', values: { names: 'Château Alder' } }]);
  expect(source.levels()).toEqual({ 'HBV Training': '1/1', 'HBV Holes': '1', 'ALD Holes': '1' });
});

test.each([[[]], [fileOf('[]')], [fileOf('{"results": []}')]])(
  'no row at all, with all_hotels, is a clean scan',
  async (file) => {
    const source = await after([...holes('HBV', 1), 'HBV,Training,ana,no']);
    expect(await source.send(file)).toMatchObject({ hotels: 0 });
    await source.send(file, ALL);
    expect(source.levels()).toEqual({ 'HBV Training': '1/1', 'HBV Holes': '0', 'ALD Holes': '0' });
  },
);

test.each([
  [1, 0, false],
  [4, 2, false],
  [4, 1, true],
  [10, 0, true],
])('going from %i findings to %i is named as closing most: %s', async (before, left, isNamed) => {
  const source = await after(holes('HBV', before));
  const { closing_most, noted } = await source.send(holes('HBV', left), ALL);
  expect(closing_most).toEqual(
    isNamed ? [{ pid: 1, name: 'Harbour View', closed: before - left, open: before }] : [],
  );
  expect(noted?.includes('own_closing_most')).toBe(isNamed);
});

test('only what passed or is gone is mended, and numbers mend a subject when nobody failed', async () => {
  const source = await after([
    'HBV,Training,ana,no',
    'HBV,Training,bo,no',
    'HBV,Training,cy,no',
    ...holes('HBV', 2),
  ]);
  const [ana, , cy, , hole] = source.findingsAt(1).map(({ key }) => key);
  const mended = (checkPid) => source.resultsAt(1).get(checkPid)?.mended;

  await source.send(['HBV,Training,ana,yes', 'HBV,Training,cy,no', ...holes('HBV', 1)]);
  expect([mended(1), mended(2)]).toEqual([[ana], [hole]]);
  await source.send(['HBV,Training,,3,3']);
  expect(mended(1)).toEqual([cy, countKey({ id: 'share-1' }, 1)]);

  await source.send(['HBV,Training,cy,no']);
  await source.send(['HBV,Training,,2,3']);
  expect(mended(1)).toEqual([]);
});

test.each([
  ['a bad value', 'HBV,Training,ana,maybe'],
  ['a misspelt hotel', 'Harbor View,Training,ana,no'],
  ['no hotel', ',Training,ana,no'],
  ['no check', 'HBV,,ana,no'],
  ['no subject', 'HBV,Training,,no'],
  ['too many values', 'HBV,Training,Example, Ana,no,,,,x'],
  ['an open quote', '"HBV,Training,ana,no'],
])('a subject that was failing stays so when its row has %s', async (_, row) => {
  const source = await after(['HBV,Training,ana,no', 'HBV,Training,bo,no']);
  const answer = await source.send([row, 'HBV,Training,bo,yes']);
  expect(answer).toMatchObject({ rejected_count: 1, closed: 1, noted: ['own_held'] });
  expect(source.levels()).toEqual({ 'HBV Training': '1/2' });
  expect(source.findingsAt(1)).toMatchObject([{ subject: 'ana' }]);
});

test('a subject with a good row and a rejected one has not surely passed', async () => {
  const source = await after(['HBV,Training,ana,no']);
  await source.send(['HBV,Training,ana,yes', 'HBV,Training,ana,maybe']);
  expect(source.levels()).toEqual({ 'HBV Training': '1/1' });
});

test('a rejected row about something else holds nothing', async () => {
  const source = await after(['HBV,Training,ana,no', ...holes('HBV', 2), 'ALD,Training,,1,10']);
  const bad = [
    'HBV,Training,zoe,maybe',
    'Elm,Training,ana,no',
    'HBV,Training 2,ana,no',
    'Elm,Holes,pc,,,id-1',
    'Alder Annex,Training,,1,10',
    'ALD,Training 2,,1,10',
  ];
  await source.send([...bad, 'HBV,Training,bo,yes', ...holes('HBV', 1), 'ALD,Training,,9,10']);
  expect(source.levels()).toEqual({ 'HBV Training': '0/1', 'HBV Holes': '1', 'ALD Training': '1/10' });
});

test.each(['HBV,Holes,pc,,,1E+20', 'Harbor View,Holes,other', 'HBV,Hoels,pc,,,id-0', 'Elm,Holes,pc,,,id-0'])(
  'all_hotels does not clear a pair whose only row is %s',
  async (row) => {
    const source = await after([...holes('HBV', 2), 'ALD,Holes,server']);
    await source.send([row, 'ALD,Training,ana,yes'], ALL);
    expect(source.levels()).toEqual({ 'HBV Holes': '2', 'ALD Training': '0/1', 'ALD Holes': '0' });
  },
);

test.each(['Elm,Holes,other', 'HBV,Cooking,other'])(
  'all_hotels clears a pair beside %s, and warns',
  async (row) => {
    const source = await after(holes('HBV', 1));
    const answer = await source.send([row, 'ALD,Holes,server'], ALL);
    expect(answer).toMatchObject({ closed: 1, noted: ['own_clean_despite_unknown'] });
    expect(source.levels()).toEqual({ 'HBV Holes': '0', 'ALD Holes': '1' });
  },
);

test('numbers that lack a rejected department may worsen a level, but not improve it', async () => {
  const source = await after(['HBV,Training,Kitchen,5,10', 'HBV,Training,Desk,10,10']);
  expect((await source.send(['HBV,Training,Kitchen,15,10', 'HBV,Training,Desk,10,10'])).noted).toEqual([
    'own_held',
  ]);
  expect(source.levels()).toEqual({ 'HBV Training': '5/20' });
  await source.send(['HBV,Training,Kitchen,15,10', 'HBV,Training,Desk,1,10']);
  expect(source.levels()).toEqual({ 'HBV Training': '9/10' });
});

test('where nobody is named, a rejected row is taken for one that had failed', async () => {
  const source = await after(['HBV,Clicks,ana,no', 'HBV,Clicks,bo,no', 'HBV,Clicks,cy,no']);
  await source.send(['HBV,Clicks,ana,maybe', 'HBV,Clicks,bo,yes', 'HBV,Clicks,cy,yes']);
  expect(source.levels()).toEqual({ 'HBV Clicks': '1/3' });
});
