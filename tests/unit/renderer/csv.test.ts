import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { csvFileName, toCsv } from '#renderer/shared/table/csv.ts';

const ENGLISH = { language: 'en', timeZone: 'Europe/Paris', yes: 'Yes', no: 'No' } as const;
const FRENCH = { language: 'fr', timeZone: 'Europe/Paris', yes: 'Oui', no: 'Non' } as const;

const COLUMNS = [
  { key: 'name', title: 'Name', value: () => 'Hôtel' },
  { key: 'cell', title: 'Cell', value: (cell) => cell },
];

const readBack = (value, format) =>
  parse(toCsv(COLUMNS, [value], format), { bom: true, delimiter: format === FRENCH ? ';' : ',' })[1][1];

test('a file has a byte order mark, CRLF, quotes and the separator of its language', () => {
  const rows = ['a,b', 'a;b', 'say "hi"\nagain'];
  expect(toCsv(COLUMNS, rows, ENGLISH)).toBe(
    '\uFEFFName,Cell\r\nHôtel,"a,b"\r\nHôtel,a;b\r\nHôtel,"say ""hi""\nagain"\r\n',
  );
  expect(toCsv(COLUMNS, rows, FRENCH)).toBe(
    '\uFEFFName;Cell\r\nHôtel;a,b\r\nHôtel;"a;b"\r\nHôtel;"say ""hi""\nagain"\r\n',
  );
});

test.each([
  [-1.5, '-1.5', '-1,5'],
  [1_234_567, '1234567', '1234567'],
  [0.1 + 0.2, '0.3', '0,3'],
  [-1e-9, '0', '0'],
  [Number.NaN, '', ''],
  [null, '', ''],
  [false, 'No', 'Non'],
  ['2026-06-30T22:05:09.123Z', '2026-07-01 00:05:09', '2026-07-01 00:05:09'],
  ['2026-99-99T00:00:00Z', '2026-99-99T00:00:00Z', '2026-99-99T00:00:00Z'],
  ['42', '42', '42'],
])('%s is written %s, and %s in French', (value, english, french) => {
  expect([readBack(value, ENGLISH), readBack(value, FRENCH)]).toEqual([english, french]);
});

test.each([
  '=1+1',
  '+33 1',
  '-2+3',
  '@SUM(A1)',
  '  =A1',
  '\tx',
  '=A1\n2',
  '＝A1',
  '2254944730938802937',
  '007',
  '12E45',
])('%j stays text', (text) => expect(readBack(text, ENGLISH)).toBe(`'${text}`));

test('any text is read back whole, and none as a formula', () => {
  const texts = fc.string({ unit: fc.constantFrom(...Array.from('=+-@",; \t\r\na1é')) });
  const isWhole = (text, format) => {
    const cell = readBack(text, format);
    expect([text, `'${text}`]).toContain(cell);
    expect(cell).not.toMatch(/^\s*[=+\-@]/);
  };
  fc.assert(fc.property(texts, fc.constantFrom(ENGLISH, FRENCH), isWhole), { seed: 1 });
});

test('titles are guarded too, buttons are left out, and a column may export something else than it sorts by', () => {
  const columns = [
    { key: 'risk', title: '=Risk', value: () => 0, exported: () => 'Critical' },
    { key: 'actions', title: 'Actions', render: () => 'Edit' },
  ];
  expect(toCsv(columns, [{}], ENGLISH)).toBe("\uFEFF'=Risk\r\nCritical\r\n");
});

test('a file is named after its table and the day', () => {
  expect(csvFileName('../Hôtel: SITES?', '2026-06-17')).toBe('hôtel-sites_2026-06-17.csv');
});
