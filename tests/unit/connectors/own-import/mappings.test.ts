import { describe, expect, test } from 'vitest';
import { sourceFromTemplate, type SourceTemplateId } from '#contract/own-source-templates.ts';
import { nameTable } from '#contract/wildcards.ts';
import { inspectFile } from '#server/connectors/own-sources/import/inspect.ts';
import { readSentMapping } from '#server/connectors/own-sources/import/sent-mapping.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { checkOf, fileOf, heldSource, HOTELS } from '#tests/support/own-files.ts';
import { resultsFile } from '#tests/support/own-sources.ts';
import { rowsOf, workbook } from '#tests/support/workbook.ts';

const checksOf = (template: SourceTemplateId, language: 'en' | 'fr' = 'en') =>
  sourceFromTemplate(template, translator(language)).checks.map((check, nth) =>
    checkOf(nth + 1, check.name, check.kind, check),
  );

const inspect = (file, checks, saved?) => inspectFile(file, { checks, mapping: saved ?? null }, HOTELS);

const SCANNER = checksOf('vulnerabilities');
const SCAN = {
  hotel_column: 'Host',
  hotels: [
    { name: '10.*', pid: 2 },
    { name: '10.1.*', pid: 1 },
    { name: '10.1.0.9', pid: null },
    { name: '10.7.*', pid: 77 },
  ],
  subject_column: 'Host',
  id_column: 'Plugin',
  check_column: 'Risk',
  skipped_checks: ['None'],
  checks: [
    { pid: 1, selected_by: ['Critical'] },
    { pid: 2, selected_by: ['High'] },
  ],
};
const scan = (...rows) => fileOf('Plugin,Risk,Host,Port', ...rows);

describe('a saved mapping', () => {
  test('covers its open checks at each hotel that the file names, even by a skipped row', async () => {
    const source = heldSource({ checks: SCANNER, mapping: SCAN });
    const answer = await source.send(scan('1,critical,10.1.0.1', '2,None,10.2.0.1', '3,High,10.1.0.9'));
    expect(answer).toMatchObject({ imported: 1, skipped: 2, rejected: [], noted: [] });
    expect(Object.values(source.levels())).toEqual(['1', '0', '0', '0']);
    await source.send(scan('2,None,10.1.0.1'));
    expect(Object.values(source.levels())).toEqual(['0', '0', '0', '0']);
  });

  test('guesses no value, and gives no row of a deleted hotel to another', async () => {
    const source = heldSource({ checks: SCANNER, mapping: SCAN });
    const answer = await source.send(scan('1,Severe,10.1.0.1', '1,High,10.7.0.1'));
    expect(answer.causes).toEqual(['own_unmapped_check', 'own_unknown_hotel']);
    expect(source.levels()).toEqual({});
  });

  test('skips the rows of a deleted check, and names a check that it does not feed', async () => {
    const checks = [SCANNER[0], checkOf(9, 'Added', 'open')];
    const source = heldSource({ checks, mapping: SCAN });
    const file = scan('1,Critical,10.1.0.1', '2,High,10.1.0.1');
    expect(await source.send(file, { all_hotels: true })).toMatchObject({
      imported: 1,
      skipped: 1,
      noted: ['own_unmapped_checks'],
    });
    expect(Object.keys(source.levels()).join()).not.toContain('Added');

    const { mapping } = await inspect(file, checks, SCAN);
    expect(mapping).toMatchObject({
      skipped_checks: ['None', 'High'],
      checks: [{ pid: 1 }],
      hotels: SCAN.hotels.slice(0, 3),
    });
  });

  test('leaves our own columns to be read as ever, and names what another file lacks', async () => {
    const mapping = {
      hotel_column: 'hotel',
      subject_column: 'subject',
      checks: [{ pid: 1, passed_column: 'passed', passed: ['yes'] }],
    };
    const source = heldSource({ mapping });
    await source.send(resultsFile(['HBV,Clicks,ana,yes']));
    expect(source.levels()).toEqual({ 'HBV Clicks': '0/1' });
    await expect(source.send(fileOf('hotel,subject,outcome'))).rejects.toThrow('no column named passed');
    await expect(source.send(fileOf('a,b'))).rejects.toThrow('lacks these columns: hotel, check');
  });

  test('with no hotel column needs to be told the hotel', async () => {
    const source = heldSource({ checks: SCANNER, mapping: { ...SCAN, hotel_column: undefined } });
    await expect(source.send(scan())).rejects.toThrow('say which hotel');
    expect(await source.send(scan(), { hotel: 'ALD' })).toMatchObject({ hotels: 1 });
  });
});

test('the most specific pattern wins, none takes an empty cell, and none is slow', () => {
  const table = nameTable([
    ['*', 'any'],
    ['*@*.example', 'group'],
    ['*@Harbour.example', 'harbour'],
    ['ab*ba', 'twice'],
    [`${'*a'.repeat(99)}b*`, 'slow'],
  ]);
  const texts = ['Ana@harbour.example', 'bo@alder.example', 'aba', 'abba', '', 'a'.repeat(200)];
  expect(texts.map((text) => table.byPattern(text))).toEqual([
    'harbour',
    'group',
    'any',
    'twice',
    undefined,
    'any',
  ]);
});

test.each([
  [{ checks: 'all' }, 'cannot be read: checks'],
  [{ checks: [] }, 'feeds no check'],
  [{ checks: [{ pid: 8 }] }, 'no such check'],
  [{ checks: [{ pid: 1 }] }, 'Choose the column'],
  [{ checks: [{ pid: 2 }, { pid: 2 }] }, 'twice'],
  [{ checks: [{ pid: 2 }], hotels: [{ name: 'Elm', pid: 77 }] }, 'does not exist'],
  [
    { checks: [{ pid: 2 }], hotels: Array.from({ length: 1001 }, (_, nth) => ({ name: `${nth}*`, pid: 1 })) },
    'at most 1,000',
  ],
  [
    {
      checks: [{ pid: 1, passed_column: 'a' }],
      hotel_column: 'b',
      hotels: [{ name: 'ana@example.com', pid: 1 }],
    },
    'keeps counts only',
  ],
  [
    {
      checks: [{ pid: 1, passed_column: 'a' }],
      hotel_column: 'b',
      subject_column: 'B',
      hotels: [{ name: 'Ana', pid: 1 }],
    },
    'keeps counts only',
  ],
])('a mapping that cannot be meant is refused (%#)', (mapping, cause) => {
  const checks = [checkOf(1, 'Clicks', 'share', { counts_only: true }), checkOf(2, 'Holes', 'open')];
  expect(() => readSentMapping(Buffer.from(JSON.stringify(mapping)), checks, HOTELS)).toThrow(cause);
});

describe('a guess', () => {
  const CIPHERS = Array.from({ length: 20 }, (_, nth) => `cipher ${nth}`);

  async function importGuessed(file, checks) {
    const { mapping } = await inspect(file, checks);
    const hotels = [
      { name: '*@harbour.example', pid: 1 },
      { name: '10.1.*', pid: 1 },
    ];
    const source = heldSource({ checks, mapping: { ...mapping, hotels } });
    return {
      ...(await source.send(file)),
      mapping,
      levels: Object.values(source.levels()),
      findings: source.findingsAt(1),
    };
  }

  test.each(['en', 'fr'] as const)('reads a phishing drill for checks named in %s', async (language) => {
    const statuses = [
      'Email Sent,true',
      'Email Opened,false',
      'Clicked Link,false',
      'Submitted Data,false',
      'Bounced,false',
    ];
    const file = fileOf(
      'id,status,reported,email',
      ...statuses.map((cells, nth) => `${nth},${cells},p${nth}@harbour.example`),
    );
    const { levels, unknown_values } = await importGuessed(file, checksOf('phishing', language));
    expect(levels).toEqual(['2/4', '1/4', '3/4']);
    expect(unknown_values.map(({ value }) => value)).toEqual(['Bounced', 'Bounced']);
  });

  test('reads nested JSON in which a time means that it happened', async () => {
    const at = '2026-06-01T10:00:00Z';
    const recipients = [
      { user: { email: 'ana@harbour.example' }, clicked_at: at, data_entered_at: null },
      { user: { email: 'bo@harbour.example' }, clicked_at: null, reported_at: at },
    ];
    const file = fileOf(JSON.stringify({ name: 'Drill', events: [{ at }, { at }, { at }], recipients }));
    expect((await importGuessed(file, checksOf('phishing'))).levels).toEqual(['1/2', '0/2', '1/2']);
  });

  test('reads a scan, and skips what is rated below its checks', async () => {
    const file = fileOf(
      'Plugin ID,CVSS,Risk,Host,Name,Description',
      `11,9.8,Critical,10.1.0.4,Old server,"Ciphers:\n${CIPHERS.join(', ')}\n${CIPHERS.join('; ')}\n"`,
      '12,5.0,Medium,10.1.0.4,Weak cipher,',
      '13,,None,10.1.0.4,Ping,',
    );
    const { levels, skipped, findings } = await importGuessed(file, SCANNER);
    expect([levels, skipped]).toEqual([['1', '0'], 2]);
    expect(findings).toMatchObject([{ subject: '10.1.0.4', detail: 'Old server (11)' }]);
  });

  test('from a clean scan still tells the ratings apart, and goes by address', async () => {
    const { mapping } = await inspect(fileOf('IP,Hostname,Severity,NVT Name,NVT OID'), SCANNER);
    expect(mapping).toMatchObject({
      subject_column: 'IP',
      checks: [{ selected_by: ['Critical'] }, { selected_by: ['High'] }],
    });
  });

  const TRAINING = [
    ['Training report', 'June'],
    [],
    ['E-mail', 'Team', 'Status'],
    ['ana@example.com', 'Harbour View', 'Passed'],
    ['bo@example.com', 'HBV', 'Past Due'],
    ['cy@example.com', 'HBV', 'Excused'],
  ];
  test.each([
    ['CSV', fileOf(...TRAINING.map((cells) => cells.join(';')))],
    ['a workbook', workbook({ Cover: rowsOf([['Made by', 'Someone']]), People: rowsOf(TRAINING) })],
  ])('finds the table below the titles of %s, and takes no unknown value for a pass', async (_, file) => {
    const { levels, causes } = await importGuessed(file, checksOf('training'));
    expect([levels, causes]).toEqual([['1/2'], ['own_unmapped_value']]);
  });

  test('for our own columns reads the file as they do', async () => {
    const checks = [checkOf(1, 'Training', 'share'), checkOf(2, 'Holes', 'open')];
    const file = resultsFile([
      'HBV,training,ana,oui',
      'HBV,share-1,bo,0',
      'HBV,Holes,pc',
      'ALD,Training,,1,4',
    ]);
    expect((await inspect(file, checks)).fits).toBe('columns');
    expect((await importGuessed(file, checks)).levels).toEqual(['1/2', '1', '3/4', '0']);
  });
});
