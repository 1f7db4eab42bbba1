import { describe, expect, test } from 'vitest';
import { mapping as schema } from '#contract/calls/own-imports.ts';
import {
  canRead,
  checkReader,
  lackOf,
  resultGroups,
  verdictReader,
  withCheckColumn,
  withChecks,
  withCheckValue,
  withHotels,
  withResultColumn,
  withVerdict,
} from '#renderer/features/integrations/custom/import/mapping.ts';
import { isImportable, resultFor } from '#renderer/features/integrations/custom/import/outcome.ts';
import {
  arrangeNames,
  namesOf,
  newAmong,
  patternOf,
  valuesOf,
} from '#renderer/features/integrations/custom/import/questions.ts';

const CHECKS = ['share', 'share', 'open'].map((kind, index) => ({
  pid: index + 1,
  kind,
  counts_only: false,
}));

const mappingOf = (fields = {}) => schema.parse({ checks: [], ...fields });
const STATUS = { pid: 1, passed_column: 'status', passed: ['Sent'], failed: ['Cliqué'] };
const counted = (value, rows = 1) => ({ value, rows });
const column = (heading, ...values) => ({ heading, values, value_count: values.length });

describe('results', () => {
  test('a value has one meaning, whatever its case and accents', () => {
    const before = mappingOf({ checks: [STATUS] });
    expect(verdictReader(before, [1])(' CLIQUE')).toBe('failed');
    expect(verdictReader(before, [1])('')).toBeUndefined();
    expect(withVerdict(before, [1], 'clique', 'skipped').checks).toMatchObject([
      { passed: ['Sent'], failed: [], skipped: ['clique'] },
    ]);
  });

  test('an answer reaches only its own checks, and checks that disagree have none', () => {
    const after = withVerdict(mappingOf({ checks: [STATUS, { ...STATUS, pid: 2 }] }), [2], 'Sent', 'failed');
    expect([[1], [2], [1, 2]].map((pids) => verdictReader(after, pids)('Sent'))).toEqual([
      'passed',
      'failed',
      undefined,
    ]);
  });

  test('any other value means neither one with its own answer nor an empty cell', () => {
    const verdictOf = verdictReader(withVerdict(mappingOf({ checks: [STATUS] }), [1], '*', 'passed'), [1]);
    expect(['2026-03-25', 'Cliqué', ''].map(verdictOf)).toEqual(['passed', 'failed', undefined]);
  });

  test('another column starts with no meanings', () => {
    expect(withResultColumn(mappingOf({ checks: [STATUS] }), [1], 'reported').checks).toMatchObject([
      { passed_column: 'reported', passed: [], failed: [] },
    ]);
  });

  test('each check is asked about apart, but those of a kind together where a column names them', () => {
    const checks = [1, 2, 3].map((pid) => ({ ...STATUS, pid, selected_by: [`course ${pid}`] }));
    const groupsOf = (fields) =>
      resultGroups(mappingOf({ checks, ...fields }), CHECKS).map((group) =>
        group.checks.map(({ pid }) => pid),
      );
    expect(groupsOf({})).toEqual([[1], [2], [3]]);
    expect(groupsOf({ check_column: 'course' })).toEqual([[1, 2], [3]]);
  });
});

describe('checks', () => {
  const byCourse = mappingOf({ check_column: 'course', checks: [{ ...STATUS, selected_by: ['A', 'B'] }] });

  const give = (...answers) =>
    answers.reduce((mapping, [value, pid]) => withCheckValue(mapping, CHECKS, value, pid), byCourse);

  test('a value goes to one check, or is skipped', () => {
    const after = give(['b', null], ['C', null], ['c', 3]);
    expect(['A', 'B', 'C', 'D'].map(checkReader(after))).toEqual([1, null, 3, undefined]);
    expect(after.checks[1].passed_column).toBeUndefined();
  });

  test('a share that joins is read like the others, and one that is left with no value goes', () => {
    expect(give(['A', 2], ['B', 2]).checks).toEqual([
      { ...STATUS, pid: 2, selected_by: ['A', 'B'], skipped: [] },
    ]);
  });

  test('without their column, several checks do not each get every row', () => {
    expect(withCheckColumn(give(['C', 3]), undefined).checks).toEqual([]);
    expect(withCheckColumn(byCourse, undefined).checks).toMatchObject([{ ...STATUS, selected_by: [] }]);
  });

  test('ticking another check keeps the answers of the first', () => {
    expect(withChecks(mappingOf({ checks: [STATUS] }), [1, 2]).checks).toMatchObject([
      STATUS,
      { pid: 2, failed: [] },
    ]);
  });
});

describe('hotels', () => {
  const [HARBOUR, ALDER] = [
    { pid: 7, name: 'Harbour' },
    { pid: 8, name: 'Alder' },
  ];
  const unknown = (value, suggestion = null) => ({ value, rows: 2, suggestion });

  test('a name is answered, skipped or cleared', () => {
    const before = mappingOf({ hotels: ['Quay', 'Lab', 'Pier'].map((name) => ({ name, pid: 7 })) });
    const answers = [
      { name: 'LAB', pid: null },
      { name: 'pier', pid: undefined },
    ];
    expect(withHotels(before, answers).hotels).toEqual([{ name: 'Quay', pid: 7 }, answers[0]]);
  });

  test.each([
    ['Ana@Harbour.example', '*@harbour.example'],
    ['10.1.4.27', '10.1.4.*'],
    ['10.1.4', undefined],
    ['Rooms @ the Quay', undefined],
  ])('the pattern of %s is %s', (name, pattern) => expect(patternOf(name)).toBe(pattern));

  test('addresses are grouped, with a suggestion only where all agree', () => {
    const names = [
      unknown('a@harbour.example', HARBOUR),
      unknown('b@harbour.example', HARBOUR),
      unknown('10.1.4.1', HARBOUR),
      unknown('10.1.4.2', ALDER),
      unknown('10.1.4.3', HARBOUR),
    ];
    expect(namesOf(names, true)).toEqual([
      { name: '*@harbour.example', rows: 4, suggestion: HARBOUR },
      { name: '10.1.4.*', rows: 6, suggestion: null },
    ]);
    expect(namesOf(names, false)).toHaveLength(5);
  });

  test('a name that was answered by hand keeps its place, and the others move out of the way', () => {
    const [a, b, c] = ['A', 'B', 'C'].map((name) => ({ name, rows: 1 }));
    const typed = { name: 'Z*' };
    expect(arrangeNames([c, a], [b, typed], [{ name: 'b' }, { name: 'c' }])).toEqual({
      asked: [a, b],
      typed: [typed],
      settled: [{ name: 'c' }],
    });
  });
});

describe('what is asked', () => {
  test('spellings of a value are added up, and a rare unknown one is added', () => {
    const status = column('status', counted('Done', 5), counted('Late', 2), counted('done', 1));
    expect(valuesOf(status, [counted('LATE', 2), counted('Lost')])).toEqual([
      counted('Done', 6),
      counted('Late', 2),
      counted('Lost'),
    ]);
  });

  test('of a file that fits, only the unknown values and those just answered', () => {
    const [known, answered, unknown] = ['Done', 'Late', 'Lost'].map((value) => counted(value));
    expect(newAmong([known, answered, unknown], [unknown], (value) => value === 'Late')).toEqual([
      answered,
      unknown,
    ]);
  });

  test('the first thing that a mapping lacks', () => {
    const named = { hotel_column: 'site', subject_column: 'email' };
    const lack = (fields, hotel) => lackOf(mappingOf(fields), CHECKS, hotel);
    expect(lack({ checks: [STATUS] })).toBe('hotel');
    expect(lack({ checks: [STATUS] }, 'HAR')).toBe('subject');
    expect(lack({ checks: [STATUS], total_column: 'staff' }, 'HAR')).toBeUndefined();
    expect(lack(named)).toBe('checks');
    expect(lack({ ...named, checks: [{ pid: 1 }] })).toBe('result');
    expect(lack({ ...named, checks: [STATUS, { pid: 3 }] })).toBeUndefined();
  });

  test('answers carry over only to a file that has their columns', () => {
    const mapping = mappingOf({ hotel_column: 'site', checks: [STATUS] });
    expect(canRead(mapping, [column('site'), column('status')])).toBe(true);
    expect(canRead(mapping, [column('site'), column('state')])).toBe(false);
  });
});

describe('a dry run', () => {
  const mapping = mappingOf({ hotel_column: 'site', checks: [STATUS] });
  const clean = { hotels: 1, unknown_hotels: [], unknown_checks: [], unknown_values: [] };
  const unknowns = { unknown_hotels: [counted('Quay')], unknown_values: [{ ...counted('Lost'), pid: 1 }] };

  test('allows an import that covers a hotel, once each value has a meaning', () => {
    const allows = (result, upload = { mapping }) =>
      isImportable({ upload, result: { ...clean, ...result } });
    expect(allows({ unknown_hotels: unknowns.unknown_hotels })).toBe(true);
    expect(allows({ hotels: 0 })).toBe(false);
    expect(allows(unknowns)).toBe(false);
    expect(allows({ unknown_checks: [counted('Info')] })).toBe(false);
    expect(allows(unknowns, {}), 'in our own columns, a slip is only a rejected row').toBe(true);
  });

  test('asks nothing about a column that has been swapped since', () => {
    const result = { ...clean, ...unknowns };
    expect(resultFor(mapping, mapping, result)).toEqual(result);
    const swapped = { ...withResultColumn(mapping, [1], 'reported'), hotel_column: 'email' };
    expect(resultFor(swapped, mapping, result)).toEqual(clean);
  });
});
