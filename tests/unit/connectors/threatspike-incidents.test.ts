import { describe, expect, test } from 'vitest';
import { briefOf, fieldsOf } from '#contract/threatspikelabs/incident-data.ts';
import { merge, valuesOf } from '#server/connectors/threatspikelabs/merge.ts';
import { roundedIdTest } from '#server/platform/imports/rounded-ids.ts';

test.each([
  [['4.56789E+17', '4,56789E+17', '5E+16', '4.5e17'], true],
  [['456789012345679000', '456789012345681000'], true],
  [['456789012345679000', '456789012345681003'], false],
  [['4567890123456790'], false],
  [['456789012345679000'], true],
  [['1772619630123000', '1772619630456000'], false],
  [['4711', '101.0', '12e345', '1e5', 'INC-1E+5', ''], false],
])('a column of the ids %j is rounded: %s', (ids, isRounded) => {
  expect(ids.map(roundedIdTest(ids))).toEqual(ids.map(() => isRounded));
});

describe('a report', () => {
  const first = {
    id: '1',
    category: 'large-upload',
    occurredAt: new Date(0),
    isFalsePositive: false,
    data: 'a',
  };
  const reported = valuesOf(first);
  const stored = { ...reported, is_false_positive: true, data: 'corrected' };

  test('that repeats the source or the admin changes nothing, however it spells the type', () => {
    const again = [
      { category: 'Large Upload' },
      { isFalsePositive: true, data: 'corrected' },
      { data: undefined },
    ];
    for (const values of again)
      expect(merge({ ...first, ...values }, { stored, reported })).toEqual({ outcome: 'unchanged' });
  });

  test('with a new value replaces that one, and keeps the other corrections', () => {
    expect(merge({ ...first, data: 'b' }, { stored, reported })).toEqual({
      outcome: 'updated',
      values: { ...stored, data: 'b' },
      reported: { ...reported, data: 'b' },
    });
  });

  test.each([
    [{}, 'deleted'],
    [{ data: 'b' }, 'deleted'],
    [{ category: 'lateral-movement' }, 'restored'],
    [{ occurredAt: new Date(60_000) }, 'restored'],
  ])('of a deleted incident, with %j, leaves it %s', (values, outcome) => {
    expect(merge({ ...first, ...values }, { stored: undefined, reported })).toMatchObject({ outcome });
  });
});

describe("an incident's data", () => {
  const record = `{"ticketId":456789012345678901,"detection":{"kind":"portScanDetected","at":"2026-03-04T10:20:30Z"},
    "device":{"name":"BAR-02"},"open_ports":[22,80],"sourceIP":"192.0.2.7","closed":false,"note":null}`;

  test('is a list of fields in words', () => {
    expect(fieldsOf(record).map(({ name, value }) => `${name}=${value}`)).toEqual([
      'Ticket id=456789012345678901',
      'Kind=portScanDetected',
      'At=2026-03-04T10:20:30Z',
      'Device name=BAR-02',
      'Open ports=22',
      'Open ports=80',
      'Source IP=192.0.2.7',
      'Closed=false',
    ]);
  });

  test('is told in brief by its summary, else by its fields, else as it is', () => {
    expect(briefOf('{"host":"PC-1","title":"Scan","port":22}')).toEqual({ machine: 'PC-1', summary: 'Scan' });
    expect(briefOf(record)).toEqual({
      machine: 'BAR-02',
      summary: 'Ticket id: 456789012345678901 · Open ports: 22 · Open ports: 80 · Source IP: 192.0.2.7',
    });
    for (const text of ['{not JSON', '{"port":22} twice', '4711', 'null', ''])
      expect(briefOf(text)).toEqual({ summary: text });
  });

  test.each([
    '{"port":22,"note":"sc',
    '{"port":22,"note":"sc","ot',
    '{"port":22,"note":"sc","ok":tr',
    '{"port":22,"note":"sc","a":[{',
  ])('is read as far as it goes when cut short: %s', (cut) =>
    expect(briefOf(cut).summary).toBe('Port: 22 · Note: sc'),
  );

  test('may be nested to any depth', () => {
    expect(fieldsOf(`${'['.repeat(9000)}1${']'.repeat(9000)}`)).toEqual([{ name: '', value: 1 }]);
  });
});
