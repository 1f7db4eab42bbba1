import { expect, test } from 'vitest';
import { groupBy } from '#contract/group-by.ts';
import { drawLeagues, placeLatecomer } from '#server/features/leagues/draw.ts';
import { mostImproved, ownMove } from '#server/features/leagues/improvement.ts';
import { defaultModel } from '#server/scoring/default-model.ts';
import { eventMeasure, shareMeasure } from '#server/scoring/measures.ts';

const hotels = (count) => Array.from({ length: count }, (_, hotelId) => ({ hotelId, agents: 2 * hotelId }));
const countsOf = (members) => [...groupBy(members, ({ league }) => league).values()].map((own) => own.length);

test.each([
  [0, []],
  [3, [3]],
  [44, [44]],
  [45, [23, 22]],
  [150, [30, 30, 30, 30, 30]],
  [164, [33, 33, 33, 33, 32]],
])('%i hotels make leagues of %j', (count, expected) => {
  expect(countsOf(drawLeagues(hotels(count)))).toEqual(expected);
});

test('the largest come first, and a hotel with no agent data last', () => {
  const members = drawLeagues([{ hotelId: -1, agents: null }, ...hotels(59)]);
  expect(members[0]).toEqual({ hotelId: 58, agents: 116, league: 1 });
  expect(members.at(-1)).toEqual({ hotelId: -1, agents: null, league: 2 });
});

test('a latecomer joins the hotels of its size', () => {
  const drawn = drawLeagues(hotels(90));
  const leagues = [900, 120, 119, 0, null].map(
    (agents) => placeLatecomer(drawn, { hotelId: 99, agents }).league,
  );
  expect(leagues).toEqual([1, 1, 2, 3, 3]);
});

const reading = (measures) => ({ measures, cap: 100, figures: {}, arrivedAt: '2026-06-01T00:00:00Z' });
const day = (unencrypted, { readings, ...fields } = {}) => ({
  model: defaultModel(),
  readings: { sentinelOne: reading({ diskNotEncrypted: shareMeasure(unencrypted, 10) }), ...readings },
  bonus: 0,
  cap: 100,
  ...fields,
});

const reweighed = defaultModel();
reweighed.sentinelOne.categories[0].compliance = 1;
reweighed.sentinelOne.scoringWeight = 90;
const withFirewall = { readings: { fortinet: reading({}) } };

function withGroup(level, fields = {}) {
  const model = defaultModel();
  const criteria = [{ id: '1', weight: 1 }];
  model.manualEntries.categories = [{ id: '1', awareness: 10, compliance: 10, experience: 10, criteria }];
  return { model, readings: { manualEntries: { ...reading({ 1: shareMeasure(level, 1) }), ...fields } } };
}

/** An own source with these checks, each with its measure if it has data. */
function withChecks(checks) {
  const ids = Object.keys(checks);
  const categories = ids.map((id) => ({
    id,
    awareness: 10,
    compliance: 0,
    experience: 0,
    criteria: [{ id, weight: -1 }],
  }));
  const measures = Object.fromEntries(Object.entries(checks).filter(([, measure]) => measure));
  return {
    model: { ...defaultModel(), 'custom:1': { scoringWeight: 10, categories } },
    readings: { 'custom:1': { ...reading(measures), notMeasured: ids.filter((id) => !checks[id]) } },
  };
}
const [passing, failing] = [shareMeasure(0, 10), shareMeasure(9, 10)];
const withSecondCheck = (measure) => withChecks({ 'share-1': passing, 'share-2': measure });
const withOpenItems = (size) => withChecks({ 'open-1': eventMeasure(3, size) });

test.each([
  ['nothing else', {}, {}],
  ['a weight edit', {}, { model: reweighed }],
  ['a new source', {}, withFirewall],
  ['a new manual group', {}, withGroup(1)],
  ['a bonus', {}, { bonus: 5 }],
  ['the end of a cap', { cap: 40 }, {}],
  ['a lost source', withFirewall, {}],
  ['a deleted manual group', withGroup(0), {}],
  ['a group that stops applying', withGroup(0), withGroup(0, { notApplicable: ['1'] })],
  ['a group that starts to apply', withGroup(0, { notApplicable: ['1'] }), withGroup(1)],
  ['a new own source', {}, withSecondCheck(passing)],
  ['a deleted own source', withSecondCheck(failing), {}],
  ['a new check', withChecks({ 'share-1': failing }), withChecks({ 'share-1': failing, 'share-2': passing })],
  ['a deleted check', withSecondCheck(failing), withChecks({ 'share-1': passing })],
  ["a check's first data", withSecondCheck(undefined), withSecondCheck(passing)],
  ["a check's data removed", withSecondCheck(failing), withSecondCheck(undefined)],
  ['the same open items among more machines', withOpenItems(50), withOpenItems(400)],
])('with %s, only a fix is an improvement, and worth what it was', (_, earlier, later) => {
  expect(ownMove(day(4, earlier), day(4, later))).toBeCloseTo(0);
  const worth = ownMove(day(4, earlier), day(0, earlier));
  expect(worth).toBeGreaterThan(5);
  expect(ownMove(day(4, earlier), day(0, later))).toBeCloseTo(worth);
});

test('the same incidents among the machines of a new source are no improvement', () => {
  const incidents = (size) => ({ threatSpikeLabs: reading({ dataLeakage: eventMeasure(2, size) }) });
  const withoutAgents = { ...day(0), readings: incidents(50) };
  expect(ownMove(withoutAgents, day(0, { readings: incidents(400) }))).toBeCloseTo(0);
});

test('a fix counts at its points', () => {
  expect(ownMove(day(4), day(0))).toBeCloseTo(10);
  // Nine in ten of one of the two checks of a source that weighs 10 beside 35.
  expect(ownMove(day(0, withSecondCheck(failing)), day(0, withSecondCheck(passing)))).toBeCloseTo(10);
});

test('hotels that tie share the title, and a fall or a trifle wins nothing', () => {
  const winners = (...moves) => mostImproved(moves.map((points) => ({ points }))).map(({ points }) => points);
  expect(winners(1, 3.001, 3.002)).toEqual([3.001, 3.002]);
  expect(winners(-2, 0.05)).toEqual([]);
});
