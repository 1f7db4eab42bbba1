import { describe, expect, test } from 'vitest';
import type { Evidence } from '#contract/calls/evidence.ts';
import { catalogue, findCriterion, SIGNALS, sourcesIn } from '#contract/catalogue/index.ts';
import { wordGap, wordSupport } from '#contract/evidence-words.ts';
import { originOf, REQUIREMENT_IDS, REQUIREMENT_NUMBERS } from '#contract/requirements.ts';
import { answersTo } from '#renderer/features/evidence/find-requirement.ts';
import { offeredPeriods } from '#renderer/shared/periods.ts';
import { daysBefore, unrecordedDays } from '#server/outputs/evidence/not-covered.ts';
import { ownOrigins, signalOrigin } from '#server/outputs/evidence/origins.ts';
import { toRequirement } from '#server/outputs/evidence/requirements.ts';
import { weighSignal } from '#server/outputs/evidence/signals.ts';
import { weighTemplate } from '#server/outputs/evidence/templates.ts';
import { daysFrom } from '#server/platform/time/calendar.ts';
import { translator } from '#server/platform/translation/translate.ts';

const march = (day: number) => `2026-03-${String(day).padStart(2, '0')}`;
const between = (first: number, last: number) => ({ first: march(first), last: march(last) });
const period = between(1, 10);
const roll = new Map([[1, daysFrom(period.first, period.last)]]);
const gapsOf = ({ gaps }) =>
  gaps.map(({ kind, source, count }) => [kind, source, count].filter(Boolean).join(' '));

test.each(SIGNALS)('exactly one source gives %s, from what it has', (signal) => {
  expect(sourcesIn(catalogue).filter((source) => catalogue[source].signals?.[signal])).toHaveLength(1);
  const { source, category, figures = [], shares = [] } = originOf(signal);
  expect([undefined, ...catalogue[source].categories.map(({ id }) => id)]).toContain(category);
  expect(catalogue[source].figures).toEqual(expect.arrayContaining(figures));
  expect(shares.filter((id) => findCriterion(source, id)?.unit.kind !== 'share')).toEqual([]);
});

describe('a signal', () => {
  const row = (source, days, fields = {}) => ({
    hotelId: 1,
    source,
    state: 'current',
    notMeasured: null,
    days,
    ...fields,
  });
  const judge = (signal, sourceDays, notCovered = []) =>
    toRequirement(
      signal,
      weighSignal(signalOrigin(signal), {
        roll,
        sourceDays,
        lastDay: null,
        open: [],
        flows: [],
        exceptions: [],
        unscanned: [],
      }),
      notCovered,
    );

  test('has no gaps only with current data on every day', () => {
    expect(judge('agents', [row('sentinelOne', 10)]).status).toBe('no_gaps_found');
    expect(gapsOf(judge('agents', [row('sentinelOne', 9)]))).toEqual(['no_source sentinelOne 1']);
  });

  test('that rests on scans is not covered before the history of machines', () => {
    const before = [{ by: 'machines', from: march(1), to: march(3) }];
    expect(gapsOf(judge('agents', [row('sentinelOne', 10)], before))).toEqual(['not_covered 3']);
    expect(gapsOf(judge('encryption', [row('sentinelOne', 10)], before))).toEqual([]);
  });

  test('is no evidence if it is stale or not measured throughout, or has no hotel', () => {
    const unscanned = [row('sentinelOne', 10, { notMeasured: ['application-risk-level'] })];
    expect(judge('applications', unscanned).status).toBe('no_evidence');
    expect(gapsOf(judge('applications', unscanned))).toEqual(['not_measured sentinelOne 10']);
    expect(judge('encryption', unscanned).status).toBe('no_gaps_found');
    expect(judge('dns', [row('dnsFilter', 10, { state: 'stale' })]).status).toBe('no_evidence');

    const nothing = {
      roll: new Map(),
      sourceDays: [],
      lastDay: null,
      open: [],
      flows: [],
      exceptions: [],
      unscanned: [],
    };
    expect(toRequirement('dns', weighSignal(signalOrigin('dns'), nothing), [])).toMatchObject({
      status: 'no_evidence',
      gaps: [],
    });
  });

  test("about logs takes any source's outage for a gap, and does not rest on the ledger", () => {
    const days = [row('fortinet', 10), row('dnsFilter', 7), row('dnsFilter', 3, { state: 'stale' })];
    const beforeLedger = [{ by: 'ledger', from: march(1), to: march(4) }];
    expect(gapsOf(judge('logs', days, beforeLedger))).toEqual(['stale dnsFilter 3']);
    expect(gapsOf(judge('dns', days, beforeLedger))).toEqual(['not_covered 4', 'stale dnsFilter 3']);
  });
});

describe('an own source', () => {
  const source = 'custom:3' as const;
  const checks = ['share-1', 'open-2', 'share-3', 'share-4', 'share-5', 'share-6', 'share-7'].map((id) => ({
    id,
    name: `The ${id}`,
  }));
  const scanner = { id: source, name: 'Scanner', template: 'vulnerabilities' as const, checks };
  const evidence = { hotels: [{}], own_sources: [scanner] } as unknown as Evidence;
  const t = translator('en');
  const current = { hotelId: 1, source, state: 'current', notMeasured: null, staleAfterDays: 45, days: 10 };
  const [origin] = ownOrigins([scanner]);
  const none = { roll, lastDay: null, open: [], flows: null, exceptions: [], unscanned: [] };
  const judge = (facts) => toRequirement(origin.id, weighSignal(origin, { ...none, ...facts }), []);

  test('still supports where some checks had no data, and names the first few', () => {
    const notMeasured = checks.slice(1).map(({ id }) => id);
    const { status, gaps } = judge({ sourceDays: [{ ...current, notMeasured }] });
    expect([status, ...gaps.map((gap) => wordGap(t, gap, evidence))]).toEqual([
      'gaps',
      'No data for “The open-2”, “The share-3”, “The share-4”, “The share-5”, “The share-6”, and 1 more check',
    ]);
  });

  test('has a gap for failures that came as numbers, which are no findings', () => {
    const measures = { 'share-1': { count: 12, of: 40 }, 'open-2': { count: 2, of: 25 } };
    const requirement = judge({
      sourceDays: [current],
      lastDay: { day: march(10), readings: [{ hotelId: 1, source, reading: { measures } }] },
      open: [{ origin: origin.key, hotelId: 1, criterion: 'open-2', open: 2, fading: 0, overdue: 0 }],
    });
    expect(gapsOf(requirement)).toEqual(['open custom:3 2', 'unlisted custom:3 12']);
    expect(wordSupport({ t, formatDay: String }, requirement, evidence)).toEqual([
      'Current Scanner data at 1 of 1 hotel, on 10 of 10 days',
      'Results counted as current for up to 45 days',
      'On 2026-03-10, at 1 hotel: 12 of 40 failed for “The share-1”, 2 open for “The open-2”',
    ]);
  });
});

describe('a template', () => {
  const cell = (groupId, ...stretches) => ({
    hotelId: 1,
    group: { groupId, template: 'training', first: march(stretches[0][1]), last: period.last },
    stretches: stretches.map(([state, first, last]) => ({ state, ...between(first, last) })),
  });
  const weigh = (groupsAtHotels, attestations = []) =>
    weighTemplate('training', { period, roll, groupsAtHotels, attestations });

  test('puts each day that supports nothing into one gap', () => {
    const weighed = weigh([
      cell(
        1,
        ['missing', 3, 3],
        ['ticked', 4, 5],
        ['attested', 6, 6],
        ['expired', 7, 8],
        ['not_applicable', 9, 10],
      ),
    ]);
    expect(weighed.support).toMatchObject({ days: 1, of_days: 10 });
    expect(gapsOf(weighed)).toEqual(['not_in_use 2', 'no_attestation 3', 'bare_tick 2', 'not_applicable 2']);
  });

  test.each(['ticked', 'not_applicable'])('is no evidence if only %s', (state) => {
    expect(weigh([cell(1, [state, 1, 10])]).support).toBeNull();
  });

  test('with two groups is as good as the worse one that applies', () => {
    const weighed = weigh([
      cell(1, ['attested', 1, 10]),
      cell(2, ['missing', 1, 4], ['not_applicable', 5, 10]),
    ]);
    expect([weighed.support?.days, gapsOf(weighed)]).toEqual([6, ['no_attestation 4']]);
  });

  test('names an approval by its own author, and one with no file', () => {
    const approved = {
      hotelId: 1,
      groupId: 1,
      status: 'approved',
      files: [{}],
      submittedBy: 1,
      decidedBy: 2,
    };
    const attestations = [
      { ...approved, decidedBy: 1 },
      { ...approved, files: [] },
      { ...approved, decidedBy: 1, status: 'withdrawn' },
      { ...approved, decidedBy: 1, groupId: 9 },
    ];
    expect(gapsOf(weigh([cell(1, ['attested', 1, 10])], attestations))).toEqual([
      'no_files 1',
      'self_approved 1',
    ]);
  });
});

test('days are not covered before a history began, and wherever there is no record', () => {
  const ends = (stretches) => stretches.map(({ from, to }) => [from, to].map((day) => Number(day.slice(-2))));
  const before = (wholeFrom) => ends(daysBefore('ledger', wholeFrom, period));
  expect([march(1), march(2), march(11), null].map(before)).toEqual([[], [[1, 1]], [[1, 10]], [[1, 10]]]);
  expect(ends(unrecordedDays(new Set([3, 4, 9].map(march)), period))).toEqual([
    [1, 2],
    [5, 8],
    [10, 10],
  ]);
});

test.each([
  ['12.10.5', ['threats', 'incidents']],
  ['1.2', ['firewall-rules']],
  ['10.2', ['agents', 'logs']],
  ['CIS 10.2', ['agents']],
  ['PCI DSS 4.0.1: 10.2', ['logs']],
  ['cis controls v8.1 9.2', ['dns']],
  ['11.3.1', ['vulnerability-scans']],
  ['11.3.2', []],
  ['12.6.3', ['training-results', 'phishing-drills', 'training']],
  ['wifi', ['rogue-wifi']],
])('"%s" finds %j', (search, ids) => {
  expect(REQUIREMENT_IDS.filter((id) => answersTo(search, REQUIREMENT_NUMBERS[id], id))).toEqual(ids);
});

test('the periods on offer start with the running ones', () => {
  const [years, quarters, months] = (['years', 'quarters', 'months'] as const).map((unit) =>
    offeredPeriods({ year: 2028, month: 3 }, unit).map(({ days }) => days),
  );
  expect(years[1]).toEqual({ from: '2027-01-01', to: '2027-12-31' });
  expect(months[1]).toEqual({ from: '2028-02-01', to: '2028-02-29' });
  expect(quarters.slice(0, 2)).toEqual([
    { from: '2028-01-01', to: '2028-03-31' },
    { from: '2027-10-01', to: '2027-12-31' },
  ]);
});
