import { expect, test } from 'vitest';
import { DEFAULT_DUE_DAYS } from '#contract/calls/finding-settings.ts';
import { inspect } from '#server/connectors/manual-entries/findings.ts';
import { toCategory } from '#server/connectors/manual-entries/group-category.ts';
import { assess } from '#server/connectors/sentinelone/findings.ts';
import { differenceOf } from '#server/engine/findings/difference.ts';
import { dueOn } from '#server/engine/findings/due-dates.ts';
import { withCommonClosures } from '#server/engine/findings/vendor-closures.ts';
import { createCalendar, DAY_MS } from '#server/platform/time/calendar.ts';
import { defaultModel } from '#server/scoring/default-model.ts';

const calendar = createCalendar('UTC');
const NOW = new Date('2026-06-17T12:00:00Z');
const daysAgo = (days: number) => new Date(NOW.getTime() - days * DAY_MS);
const context = { source: 'sentinelOne', at: NOW, calendar, dueDays: DEFAULT_DUE_DAYS } as const;

const agent = (fields = {}) => ({
  id: 'pc',
  site: 'site',
  name: 'PC',
  isEncrypted: true,
  isUpToDate: true,
  unencryptedSince: null,
  outdatedSince: null,
  lastActiveAt: NOW,
  hasPendingActions: false,
  ...fields,
});
const threat = (fields = {}) => ({
  id: 'threat',
  site: 'site',
  agentId: 'pc',
  name: 'x.exe',
  computer: 'PC',
  classification: 'Ransomware',
  detectedAt: daysAgo(3),
  isResolved: false,
  isMitigated: false,
  isFalsePositive: false,
  ...fields,
});
const UNENCRYPTED = { agents: [agent({ isEncrypted: false, unencryptedSince: daysAgo(9) })] };
const AT_RISK = { applications: [{ agentId: 'pc', name: 'Reader', riskLevel: 'high', detectedAt: NOW }] };
const INFECTED = { threats: [threat()] };
const OTHER_ONLY = { agents: [agent({ id: 'other' })] };

function differenceAfter(open, facts, { asOf = NOW, siteId = 1, ...options } = {}) {
  const sites = [{ id: siteId, externalId: 'site', name: 'Site' }];
  const scope = { hotelId: 1, sites, asOf, size: 25, falsePositives: new Set<string>(), openSpells: open };
  const assessment = assess({ agents: [agent()], applications: [], threats: [], ...facts }, scope, calendar);
  return differenceOf(open, withCommonClosures(assessment, scope, NOW), { ...context, ...options });
}

const openedBy = (facts, options = {}) => differenceAfter([], facts, options).opened;
const outcomeOf = ({ closed, updated }) => closed[0]?.closedAs ?? (updated[0]?.is_held ? 'held' : 'open');

test.each([
  ['a disk that is encrypted', 'fixed', UNENCRYPTED, {}, {}],
  ['a disk whose machine is gone', 'retired', UNENCRYPTED, OTHER_ONLY, {}],
  [
    'a disk that vanished with most machines',
    'held',
    UNENCRYPTED,
    { ...OTHER_ONLY, hasLostAgents: true },
    {},
  ],
  ['a disk that is encrypted while most machines vanish', 'fixed', UNENCRYPTED, { hasLostAgents: true }, {}],
  ['a disk at a hotel with no agent left', 'held', UNENCRYPTED, { agents: [] }, {}],
  ['a disk that a stale source calls encrypted', 'held', UNENCRYPTED, {}, { asOf: daysAgo(2) }],
  ['a disk at a site that has left', 'unlinked', UNENCRYPTED, OTHER_ONLY, { siteId: 2 }],
  ['an application that is removed', 'fixed', AT_RISK, {}, {}],
  [
    'an application that is no longer scanned for',
    'held',
    AT_RISK,
    { agents: [agent({ isScanned: false })] },
    {},
  ],
  [
    'a threat resolved after its window',
    'fixed',
    INFECTED,
    { threats: [threat({ isResolved: true, detectedAt: daysAgo(40) })] },
    {},
  ],
  [
    'a threat that a stale source calls resolved',
    'held',
    INFECTED,
    { threats: [threat({ isResolved: true })] },
    { asOf: daysAgo(2) },
  ],
  [
    'a threat that the vendor takes back',
    'false_positive',
    INFECTED,
    { threats: [threat({ isFalsePositive: true })] },
    {},
  ],
  ['a threat that the console no longer lists', 'retired', INFECTED, {}, {}],
  ['ransomware whose agent is removed', 'open', INFECTED, { ...INFECTED, agents: [] }, {}],
])('%s is %s', (_case, outcome, before, after, options) => {
  expect(outcomeOf(differenceAfter(openedBy(before), after, options))).toBe(outcome);
});

test('a held spell is written once, and goes on when it is seen again', () => {
  const unscanned = { agents: [agent({ isScanned: false })] };
  const { updated: held } = differenceAfter(openedBy(AT_RISK), unscanned);
  expect(differenceAfter(held, unscanned)).toEqual({ opened: [], updated: [], closed: [] });
  expect(differenceAfter(held, AT_RISK)).toEqual({ opened: [], updated: openedBy(AT_RISK), closed: [] });
});

test('an unseen agent that turns out to be old too was out of date all along', () => {
  const open = openedBy({ agents: [agent({ lastActiveAt: daysAgo(40) })] });
  const difference = differenceAfter(open, { agents: [agent({ isUpToDate: false, outdatedSince: NOW })] });
  expect(difference).toMatchObject({
    opened: [],
    closed: [],
    updated: [{ criterion: 'outOfDate', is_held: false }],
  });
});

test('a spell opens when the ledger sees it, and only the first fill dates it from its fault', () => {
  expect(openedBy(UNENCRYPTED)).toMatchObject([
    { since: '2026-06-08', opened_at: NOW, due_on: '2026-07-17' },
  ]);
  expect(openedBy(UNENCRYPTED, { isFirstFill: true })).toMatchObject([
    { opened_at: daysAgo(9), due_on: '2026-07-08' },
  ]);
});

test.each([
  ['rises', { 11: 'medium' }, 'urgent', '2026-06-12'],
  ['rises once it is overdue', { 11: 'high' }, 'urgent', '2026-06-08'],
  ['falls', { 11: 'urgent' }, 'high', '2026-06-08'],
  ['rises and then falls', { 11: 'low', 13: 'urgent' }, 'high', '2026-06-18'],
  ['falls to low', { 11: 'urgent' }, 'low', null],
] as const)('the due date of a spell from 1 June whose severity %s', (_case, untilDay, severity, due) => {
  const earlier_grades = Object.entries(untilDay).map(([day, earlier]) => ({
    severity: earlier,
    due_on: null,
    until: `2026-06-${day}T12:00:00Z`,
  }));
  const spell = { severity, earlier_grades, opened_at: new Date('2026-06-01T12:00:00Z') };
  expect(dueOn(spell, DEFAULT_DUE_DAYS, calendar)).toBe(due);
});

test('a manual entry is fixed only by its toggle, not by clearing that or by reversing the group', () => {
  function inspection(deduct_score: boolean, isOn?: boolean) {
    const scores = { awareness_score: 10, compliance_score: 0, experience_score: 0 };
    const model = defaultModel();
    model.manualEntries.categories = [
      toCategory({ pid: 1, name: 'Shared logins', description: '', deduct_score, ...scores }),
    ];
    const toggles = isOn === undefined ? [] : [{ groupId: 1, isOn, setAt: NOW }];
    return inspect({ groups: [{ id: 1, description: '' }], toggles }, model);
  }
  const manual = { ...context, source: 'manualEntries' } as const;
  const { opened } = differenceOf([], inspection(true, true), manual);
  const outcomes = [inspection(true, false), inspection(true), inspection(false, true)].map((after) =>
    outcomeOf(differenceOf(opened, after, manual)),
  );
  expect(outcomes).toEqual(['fixed', 'retired', 'retired']);
});
