import { expect, test } from 'vitest';
import { checkOf, fileOf, heldSource, HOTELS } from '#tests/support/own-files.ts';
import { rowsOf, workbook } from '#tests/support/workbook.ts';

const HARBOUR = { pid: 1, name: 'Harbour View' };

test.each([
  [
    'French CSV under a title',
    fileOf(
      'Bilan;juin',
      '',
      'Hôtel;Contrôle;Sujet;Réussi;Total',
      'chateau  ALDER;training;ana;non',
      'ald;share-1;bo;Réussi',
      'HBV;Training;;1 150,00;1.200',
    ),
  ],
  [
    'JSON',
    fileOf(
      JSON.stringify({
        rows: [
          { hotel: 'ALD', check: 'Training', subject: 'ana', passed: false, total: null },
          { hotel: 'ALD', check: 'Training', subject: 'bo', passed: true },
          { hotel: 'HBV', check: 'Training', passed: 1150, total: 1200 },
        ],
      }),
    ),
  ],
  [
    'a workbook',
    workbook({
      Results: rowsOf([
        ['hotel', 'check', 'subject', 'passed', 'total'],
        ['ALD', 'Training', 'ana', 0],
        ['ALD', 'Training', 'bo', 1],
        ['HBV', 'Training', 'Front desk', 1, 1],
        ['HBV', 'Training', 'Kitchen', 1149, 1199],
      ]),
    }),
  ],
])('%s gives subjects and numbers', async (_, file) => {
  const source = heldSource();
  expect((await source.send(file)).rejected).toEqual([]);
  expect(source.levels()).toEqual({ 'HBV Training': '50/1200', 'ALD Training': '1/2' });
});

test('a sign tells two checks apart', async () => {
  const source = heldSource({ checks: [checkOf(1, 'CVSS > 7', 'open'), checkOf(2, 'CVSS < 7', 'open')] });
  const answer = await source.send(['HBV,cvss > 7,pc', 'HBV,CVSS = 7,pc']);
  expect([answer.causes, source.levels()]).toEqual([['own_unknown_check'], { 'HBV CVSS > 7': '1' }]);
});

test.each([
  ['Nowhere,Training,ana,yes', 'own_unknown_hotel'],
  ['Old Mill,Training,ana,yes', 'own_hotel_sold'],
  [',Training,ana,yes', 'import_missing_value'],
  ['HBV,Cooking,ana,yes', 'own_unknown_check'],
  ['HBV,Training,,11,10', 'own_passed_above_total'],
  ['HBV,Training,,-1,10', 'own_negative_number'],
  ['HBV,Training,,1.5,10', 'own_not_a_count'],
  ['HBV,Training,,0.500,1000', 'own_not_a_count'],
  ['HBV,Training,,yes,10', 'own_not_a_count'],
  ['HBV,Training,,1,99999999999', 'own_total_too_large'],
  ['HBV,Training,ana,8', 'own_neither_yes_nor_no'],
  ['HBV,Training,ana,', 'import_missing_value'],
  ['HBV,Training,,no', 'import_missing_value'],
  [`HBV,Training,${'a'.repeat(301)},no`, 'import_value_too_long'],
  ['HBV,Training,1.23457E+15,no', 'own_rounded'],
  ['HBV,Holes,pc,,,1.23457E+15', 'own_rounded'],
  ['HBV,Holes,pc,yes', 'own_open_with_result'],
  ['HBV,Holes', 'import_missing_value'],
])('%s is rejected, and such a file covers nothing', async (row, cause) => {
  const source = heldSource();
  const answer = await source.send([row], { all_hotels: true });
  expect(answer).toMatchObject({ imported: 0, causes: [cause], noted: ['own_all_rejected'] });
  expect(source.levels()).toEqual({});
});

test('a code wins over a name, and a name that two hotels share is not guessed', async () => {
  const others = [
    { pid: 4, code: 'N', name: 'hbv', isSold: false },
    { pid: 5, code: 'CA', name: 'Chateau-Alder', isSold: false },
  ];
  const source = heldSource({ hotels: [...HOTELS, ...others] });
  const { causes } = await source.send(['hbv,Holes,pc', 'Chateau Alder,Holes,pc', 'Château Alder,Holes,pc']);
  expect(causes).toEqual(['own_hotel_ambiguous']);
  expect(source.levels()).toEqual({ 'HBV Holes': '1', 'ALD Holes': '1' });
});

test('all that is unknown is named at once, with a hotel to suggest', async () => {
  const answer = await heldSource().send([
    'Harbor View,Training,ana,maybe',
    'Harbor View,Cooking,bo',
    'Elm,Holes,pc',
  ]);
  expect(answer).toMatchObject({
    unknown_hotels: [
      { value: 'Harbor View', rows: 2, suggestion: HARBOUR },
      { value: 'Elm', rows: 1, suggestion: null },
    ],
    unknown_checks: [{ value: 'Cooking', rows: 1 }],
    unknown_values: [{ pid: 1, value: 'maybe', rows: 1 }],
  });
});

test('a repeat counts once, and a subject fails if any of its rows does', async () => {
  const source = heldSource();
  const subjects = ['ana,yes', 'Ana,no', 'bo,no', 'bo,yes', 'cy,yes', 'cy,yes'].map(
    (row) => `HBV,Training,${row}`,
  );
  const open = ['pc,,,7,Old TLS', 'pc,,,7,Reworded', 'pc,,,,One', 'pc,,,,Two', 'pc,,,,Two'].map(
    (row) => `HBV,Holes,${row}`,
  );
  const { notes, imported } = await source.send([...subjects, ...open]);
  expect(source.levels()).toEqual({ 'HBV Training': '2/3', 'HBV Holes': '3' });
  expect([imported, notes]).toMatchObject([11, [{ code: 'own_repeats', values: { count: 5 } }]]);
  expect(source.findingsAt(1).map(({ detail }) => detail)).toEqual(['', '', 'Old TLS (7)', 'One', 'Two']);
});

test('subjects and numbers in one pair are both rejected', async () => {
  const source = heldSource();
  const { causes } = await source.send(['HBV,Training,ana,no', 'HBV,Training,,9,10', 'ALD,Training,,9,10']);
  expect(causes).toEqual(['own_mixed_rows', 'own_mixed_rows']);
  expect(source.levels()).toEqual({ 'ALD Training': '1/10' });
});

test('whoever passed is only counted, and so is everyone under a check that keeps counts only', async () => {
  const source = heldSource();
  const { sample } = await source.send([
    'HBV,Clicks,zelda,no,,7,Note',
    'HBV,Clicks,,no',
    'HBV,Clicks,,yes',
    'HBV,Training,yves,yes',
  ]);
  expect(source.levels()).toEqual({ 'HBV Training': '0/1', 'HBV Clicks': '2/3' });
  expect(JSON.stringify([...source.resultsAt(1)])).not.toMatch(/zelda|yves|Note/);
  expect(sample.map(({ subject }) => subject)).toEqual(['', '', '', 'yves']);
});

test('a file with no hotel column is about the hotel that is named with it', async () => {
  const source = heldSource();
  const file = fileOf('check,subject', 'Holes,pc');
  await expect(source.send(file)).rejects.toThrow('The file has no column named hotel.');
  await expect(source.send(file, { hotel: 'Elm' })).rejects.toThrow('No hotel has the code or name “Elm”.');
  await expect(source.send(file, { hotel: 'ALD', all_hotels: true })).rejects.toThrow('not both');
  await source.send(file, { hotel: 'ALD' });
  expect(source.levels()).toEqual({ 'ALD Holes': '1' });
});
