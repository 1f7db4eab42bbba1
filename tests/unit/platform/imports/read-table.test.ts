import fc from 'fast-check';
import { encode } from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { LARGEST_TABLE_BYTES, MOST_TABLE_ROWS } from '#contract/calls/imports.ts';
import { readTable } from '#server/platform/imports/read-table.ts';
import { Rejections } from '#server/platform/imports/rejections.ts';
import { Refusal } from '#server/platform/problems/failure.ts';

const COLUMNS = {
  site: { required: true, aliases: ['hôtel'], longest: 20 },
  room_name: { required: true, longest: 20 },
  note: { longest: 50 },
};
const read = (file, options?) => readTable(Buffer.from(file), COLUMNS, options);
const lines = ({ rows }) => rows.map(({ line }) => line);
const rejected = (table) =>
  table.rejections.toAnswer().rejected.map(({ line, problem }) => [line, problem.code]);

const CELLS = [
  { site: 'Café Rive', room_name: 'Lobby', note: 'one, two' },
  { site: 'Quay', room_name: '12', note: '' },
];
const CLEAN = 'site,room_name,note\nCafé Rive,Lobby,"one, two"\nQuay,12,\n';
const SEMICOLONS = 'site;room_name;note\nCafé Rive;Lobby;one, two\nQuay;12;\n';

test.each([
  ['a clean file', CLEAN, [2, 3]],
  ['Windows line ends', CLEAN.replaceAll('\n', '\r\n'), [2, 3]],
  ['old Mac line ends', CLEAN.replaceAll('\n', '\r'), [2, 3]],
  ['no last line end', CLEAN.trim(), [2, 3]],
  ['accents as separate characters', CLEAN.normalize('NFD'), [2, 3]],
  ['no-break spaces', CLEAN.replace('é R', 'é\u00A0R'), [2, 3]],
  ['semicolons', SEMICOLONS, [2, 3]],
  ['tabs', SEMICOLONS.replaceAll(';', '\t'), [2, 3]],
  ['a line that names the separator', `sep=~\n${SEMICOLONS.replaceAll(';', '~')}`, [3, 4]],
  ['a title with a stray quote', `[Export] "Rooms, March\n\n${SEMICOLONS}`, [4, 5]],
  ['other headings', CLEAN.replace('site,room_name,note', 'HOTEL , Room Name,Note'), [2, 3]],
  ['blank rows', CLEAN.replace('\nQuay', '\n\n  \n,,\nQuay') + ',,\n', [2, 6]],
  ['a repeated header', CLEAN.replace('\nQuay', '\nsite,room_name,note\nQuay'), [2, 4]],
  [
    'spaces and an empty last column',
    'site, room_name, note,\nCafé Rive, Lobby, "one, two",\nQuay,12',
    [2, 3],
  ],
  ['columns in another order', 'note,room_name,site\n"one, two",Lobby,Café Rive\n,12,Quay', [2, 3]],
  ['JSON', JSON.stringify(CELLS, null, 2), [2, 7]],
  ['a code fence', `\`\`\`csv\n${CLEAN}\`\`\`\n`, [3, 4]],
  ['JSON below a comment', `// Rooms\n${JSON.stringify(CELLS, null, 2)}`, [3, 8]],
  ['JSON on one line', JSON.stringify(CELLS), [1, 2]],
  ['JSON in a wrapper', JSON.stringify({ errors: [], rooms: CELLS }, null, 2), [4, 9]],
  ['JSON lines', `${JSON.stringify(CELLS[0])}\n\n{"Site":"Quay","roomName":12,"note":null}\n`, [1, 3]],
])('%s gives the same rows, with their true lines', async (_name, text, expectedLines) => {
  const table = await read(text);
  expect(table.rows.map(({ cells }) => cells)).toEqual(CELLS);
  expect(lines(table)).toEqual(expectedLines);
  expect(rejected(table)).toEqual([]);
});

describe('a bad row', () => {
  test('is reported with its line, and takes no other row with it', async () => {
    const table = await read(
      [
        'site,room_name,note',
        'A,1,"two\r\nlines"',
        'B,"2,unclosed',
        'C,3,a 15" screen',
        ',4,',
        'E,5,one,too many',
        `${'F'.repeat(21)},6,`,
        'G,7,"closed"',
      ].join('\r\n'),
    );
    expect(table.rows.map(({ line, cells }) => [line, cells.note])).toEqual([
      [2, 'two\nlines'],
      [5, 'a 15" screen'],
      [9, 'closed'],
    ]);
    expect(rejected(table)).toEqual([
      [4, 'import_bad_quotes'],
      [6, 'import_missing_value'],
      [7, 'import_extra_values'],
      [8, 'import_value_too_long'],
    ]);
  });

  test('is one of over 1 MiB, while a quoted value that only crosses that mark is whole', async () => {
    const filler = `B,2,${' '.repeat(1024 * 1024 - 18)}`;
    const table = await read(
      `site,room_name,note\nA${','.repeat(1024 * 1024)}\n${filler}\nC,3,"two\nlong lines"`,
    );
    expect(table.rows.map(({ line, cells }) => [line, cells.note])).toEqual([
      [3, ''],
      [4, 'two\nlong lines'],
    ]);
    expect(rejected(table)).toEqual([[2, 'import_row_too_long']]);
  });

  test('is reported in JSON too', async () => {
    const table = await read('[\n{"site":"A","room_name":"1"},\n7,\n{"site":"C"},\n]');
    expect(lines(table)).toEqual([2]);
    expect(rejected(table)).toEqual([
      [3, 'import_not_an_object'],
      [4, 'import_missing_value'],
    ]);
  });

  test('is counted even when there are too many to list', () => {
    const rejections = new Rejections();
    for (let line = 1500; line > 0; line -= 1) rejections.add(line, { code: 'bad', message: 'Bad' });
    const { rejected, rejected_count } = rejections.toAnswer();
    expect([rejected.length, rejected[0].line, rejected.at(-1).line, rejected_count]).toEqual([
      1000, 1, 1000, 1500,
    ]);
  });
});

test('a long file keeps every row and its line', async () => {
  const numbers = Array.from({ length: 2000 }, (_, index) => index);
  const rowOf = (index) => (index % 1001 === 0 ? `é,${index},15" screen\n` : `é,${index},"two\nlines"`);
  const table = await read(['site,room_name,note', ...numbers.map(rowOf), ' '].join('\n'));
  expect(table.rows.map(({ line, cells }) => `${line} ${cells.room_name}`).join()).toBe(
    numbers.map((index) => `${2 + 2 * index} ${index}`).join(),
  );
});

test('a line with no quote is still part of a quoted value that it lies within', async () => {
  const rowOf = (index) => `é, ${index} ,${index % 700 === 0 ? '"one\né,two,\nthree"' : '"a, b"'}`;
  const numbers = Array.from({ length: 3000 }, (_, index) => index);
  const { rows } = await read(['site,room_name,note', ...numbers.map(rowOf)].join('\n'));
  expect(rows.map(({ cells }) => cells.room_name).join()).toBe(numbers.join());
  expect(rows[2800]).toMatchObject({ line: 2810, cells: { note: 'one\né,two,\nthree' } });
});

test('JSON keeps long numbers and nested values as text, without what a database cannot store', async () => {
  const { rows } = await read('{"site":"A\\u0000","room_name":12345678901234567891,"note":{"a": [1]}}');
  expect(rows[0].cells).toEqual({ site: 'A', room_name: '12345678901234567891', note: '{"a":[1]}' });
});

test.each([
  ['CSV', 'site,room_name\nA,1', [['note']]],
  ['CSV with an empty or short row', 'site,room_name,note\nA,1,\nB,2', [[], []]],
  ['JSON', '[{"site":"A","room_name":1},{"site":"B","room_name":2,"note":null}]', [['note'], []]],
])('in %s, a column that is absent is told from an empty one', async (_name, text, absent) => {
  expect((await read(text)).rows.map((row) => [...row.absent])).toEqual(absent);
});

describe('a file that is not Unicode', () => {
  const POLISH = encode('site;room_name\nŁódź;Sala 1\n', 'windows-1250');

  test('names its encoding and shows some values, and a Unicode one does not', async () => {
    expect((await read(POLISH)).notes[0].message).toBe(
      'The file is read as Windows-1252. Check that these are spelt right: £ódŸ.',
    );
    expect((await read(CLEAN)).notes).toEqual([]);
  });

  test.each(['Hélène Lefèvre', 'Müller', 'Muñoz', 'Søren', 'Cœur d’Été', '5 €'])(
    'keeps %s in Windows-1252, though it is the only hint',
    async (site) => {
      expect((await read(encode(`site;room_name\n${site};1\n`, 'windows-1252'))).rows[0].cells.site).toBe(
        site,
      );
    },
  );

  test('is read in the encoding that is asked for', async () => {
    const { rows, notes } = await read(POLISH, { encoding: 'windows-1250' });
    expect(rows[0].cells.site).toBe('Łódź');
    expect(notes[0].values).toEqual({ encoding: 'windows-1250', samples: 'Łódź' });
    await expect(read(POLISH, { encoding: 'polish' })).rejects.toThrow('“polish” is not a known encoding');
  });

  test('names its encoding in a refusal too, as that may have garbled a heading', async () => {
    await expect(read(encode('Hôtel;room_name\nA;1\n', 'macintosh'))).rejects.toMatchObject({
      problem: { code: 'import_missing_columns', values: { encoding: 'Windows-1252' } },
    });
  });
});

test('a column that is not used is named, since it may be a misspelling', async () => {
  expect((await read('site,room_name,noet\nA,1,x')).notes[0].message).toBe('This column is not used: noet.');
});

test.each(['site,room_name\n', '[]', '{"rooms": []}'])('%j is a table with no rows', async (text) => {
  expect((await read(text)).rows).toEqual([]);
});

test.each([
  ['an empty file', ' \n', 'The file is empty.'],
  ['a missing column', 'Title\nsite;note\nA;b', 'no column named room_name'],
  ['a repeated column', 'site,room_name,Site\nA,1,B', 'names site more than once'],
  ['JSON of something else', '{"error":"Not signed in"}', 'lacks these columns: site, room_name'],
  ['JSON cut short', '[\n{"site":"A","room_name":"1"},\n{"site":', 'not valid JSON: see line 3'],
  ['JSON nested without end', '['.repeat(100_000), 'not valid JSON'],
  ['too many rows', `site,room_name\n${'A,1\n'.repeat(MOST_TABLE_ROWS + 1)}`, 'more than 100,000 rows'],
  ['too many lines', `${CLEAN}${'\n'.repeat(2_000_000)}`, 'more than 2,000,000 lines'],
  ['too many bytes', 'x'.repeat(LARGEST_TABLE_BYTES + 1), 'larger than 20 MB'],
])('%s is refused with its cause', async (_name, text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

test('any text is either read or refused, never a crash', async () => {
  const pieces = fc.constantFrom(...'",;\n\r{}[]: é\0'.split(''), 'site', 'room_name', '"site":"A"', CLEAN);
  await fc.assert(
    fc.asyncProperty(fc.array(pieces, { maxLength: 30 }), async (parts) => {
      try {
        return (await read(parts.join(''))).rows.every(({ cells }) => cells.site !== '');
      } catch (error) {
        return error instanceof Refusal;
      }
    }),
    { seed: 4, numRuns: 300 },
  );
});
