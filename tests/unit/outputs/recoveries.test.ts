import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { detectScoreAlerts, detectStaleAlerts } from '#server/outputs/alerts/rules.ts';
import { followCaps } from '#server/outputs/signals/caps.ts';
import { followDrops } from '#server/outputs/signals/drops.ts';
import { followFindings } from '#server/outputs/signals/findings.ts';
import { followSilences } from '#server/outputs/signals/silences.ts';

const source = 'sentinelOne';
const hour = (count) => new Date(Date.UTC(2026, 2, 2) + count * 3_600_000);
const heardAt = (count) => ({ arrivals: { [source]: { arrivedAt: hour(count).toISOString() } } });

const hotel = (pid, more = {}) => ({
  hotel: { pid, name: `Hotel ${pid}` },
  isOpen: true,
  score: 90,
  cap: 100,
  basis: [`site ${pid}`],
  unseen: [],
  ...heardAt(0),
  ...more,
});
const spell = (pid, { cap = null, at = 1, ...more } = {}) => ({
  hotel: hotel(at).hotel,
  finding: { pid, cap },
  severity: 'urgent',
  closed_as: null,
  ...more,
});
const alert = (kind, hotelIds, more = {}) => ({
  kind,
  source: kind === 'stale' ? source : null,
  hotels: hotelIds.map((hotelId) => ({ hotelId, figures: {}, ...more })),
});

/** Runs a rule from one look to the next, and gives each look's notices. */
function watch(rule) {
  let told = [];
  return ({ at = 0, hotels = [hotel(1)], spells = [], alerts = [] } = {}) => {
    const byId = new Map(hotels.map((each) => [each.hotel.pid, each]));
    const followed = rule({ now: hour(at), hotels: byId, spells, alerts }, told);
    told = followed.told;
    return followed.notices;
  };
}

const summary = (notices) =>
  notices.map(({ event, items }) => `${event} ${items.map((item) => item.hotel.pid).join()}`);

describe('an urgent finding', () => {
  test.each([
    ['fixed', { closed_as: 'fixed' }],
    ['retired', { closed_as: 'retired' }],
    ['unlinked', { closed_as: 'unlinked' }],
    ['downgraded', { severity: 'high' }],
  ])('that is %s says so once, with what is left at its hotel', (outcome, change) => {
    const look = watch(followFindings);
    const others = [spell(2), spell(3, { at: 2 })];
    look({ spells: [spell(1), ...others], alerts: [alert('urgent', [1], { findingIds: [1] })] });
    const spells = [spell(1, change), ...others];
    expect(look({ spells })).toMatchObject([
      { event: 'finding.recovered', items: [{ outcome, urgent_left: 1 }] },
    ]);
    expect(look({ spells })).toEqual([]);
  });

  test('that was never told has no recovery', () => {
    const look = watch(followFindings);
    expect([
      ...look({ spells: [spell(1)] }),
      ...look({ spells: [spell(1, { closed_as: 'fixed' })] }),
    ]).toEqual([]);
  });
});

describe('a cap', () => {
  const causes = [spell(1, { cap: 40 }), spell(2, { cap: 70 })];
  const closed = (...closures) => causes.map((cause, index) => ({ ...cause, closed_as: closures[index] }));
  function capped() {
    const look = watch(followCaps);
    look({ hotels: [hotel(1, { cap: 40 })], spells: causes, alerts: [alert('cap', [1])] });
    return look;
  }

  test('has not lifted while it only loosens, and then gives the least reassuring outcome', () => {
    const look = capped();
    expect(look({ hotels: [hotel(1, { cap: 70 })], spells: closed('retired', null) })).toEqual([]);
    expect(look({ spells: closed('retired', 'fixed') })).toMatchObject([
      { event: 'cap.lifted', items: [{ cap: 40, score: 90, outcome: 'retired' }] },
    ]);
  });

  test('has not lifted while its cause is held out of sight', () => {
    const look = capped();
    expect(look({ spells: closed(null, 'fixed') })).toEqual([]);
    expect(summary(look({ spells: closed('fixed', 'fixed') }))).toEqual(['cap.lifted 1']);
  });

  test.each([
    ['its link', { spells: closed('fixed', 'unlinked') }],
    ['its score, or is sold', { hotels: [], spells: closed('retired', 'retired') }],
  ])('never lifts if the hotel loses %s', (_, state) => {
    const look = capped();
    expect([...look(state), ...look({ spells: closed('fixed', 'fixed') })]).toEqual([]);
  });
});

describe('a drop', () => {
  const fall = (before, score, more = {}) => ({
    hotels: [hotel(1, { score, ...more })],
    alerts: [alert('drop', [1], { figures: { before } })],
  });
  function dropped(more) {
    const look = watch(followDrops);
    look(fall(90, 75, more));
    return (change, at = 0) => summary(look({ at, hotels: [hotel(1, change)] }));
  }

  test('is made up within a point', () => {
    const look = dropped();
    expect([look({ score: 89 }), look({ score: 89.1 }), look({})]).toEqual([[], ['score.recovered 1'], []]);
  });

  test('waits while less is seen than when it fell', () => {
    const look = dropped({ unseen: ['old gap'] });
    expect([look({ unseen: ['new gap'] }), look({}, 48)]).toEqual([[], []]);
    expect(look({ unseen: ['old gap'], ...heardAt(49) }, 49)).toEqual(['score.recovered 1']);
  });

  test.each([{ basis: ['site 5'] }, { isOpen: false }])('is never made up after %o', (change) => {
    const look = dropped();
    expect([look(change), look({})]).toEqual([[], []]);
  });

  test.each([
    [24, []],
    [24 * 8, ['score.recovered 1']],
  ])('that comes %i hours after another is made up with it only within a week', (at, expected) => {
    const look = watch(followDrops);
    look(fall(90, 75));
    look({ at, ...fall(75, 60, heardAt(at)) });
    expect(summary(look({ at, hotels: [hotel(1, { score: 75, ...heardAt(at) })] }))).toEqual(expected);
  });
});

describe('a failed vendor', () => {
  const withBack = (at, ...back) => ({
    at,
    hotels: [1, 2, 3].map((pid) => hotel(pid, heardAt(back.includes(pid) ? at : 0))),
  });
  function failed() {
    const look = watch(followSilences);
    expect(summary(look({ ...withBack(50), alerts: [alert('stale', [1, 2, 3])] }))).toEqual([
      'source.stale 1,2,3',
    ]);
    return look;
  }

  test('is one recovery, though its hotels come back one by one', () => {
    const look = failed();
    expect([...look(withBack(51, 1)), ...look(withBack(53, 1, 3))]).toEqual([]);
    expect(summary(look(withBack(54, 1, 2, 3)))).toEqual(['source.recovered 1,2,3']);
  });

  test('waits 6 hours for the last hotel, says that it is missing, and does not wait for it again', () => {
    const look = failed();
    expect([...look(withBack(51, 1, 2)), ...look(withBack(56, 1, 2))]).toEqual([]);
    expect(look(withBack(57, 1, 2))).toMatchObject([{ items: { length: 2 }, stillStale: [3] }]);
    look({ ...withBack(200, 2), alerts: [alert('stale', [1])] });
    expect(summary(look(withBack(201, 1, 2)))).toEqual(['source.recovered 1']);
  });

  test('is not told twice at a hotel that is stale again before its recovery was told', () => {
    const look = failed();
    look(withBack(51, 1));
    expect(look({ ...withBack(100), alerts: [alert('stale', [1])] })).toEqual([]);
  });

  test('has not recovered at a hotel that was unlinked, closed or sold', () => {
    const look = failed();
    expect(
      look({ at: 51, hotels: [hotel(1, { arrivals: {} }), hotel(2, { isOpen: false, ...heardAt(51) })] }),
    ).toEqual([]);
    expect(look(withBack(60, 1, 2, 3))).toEqual([]);
  });
});

test('whatever happens, problems and recoveries alternate, and none is left open once all is well', () => {
  const change = fc.record({
    score: fc.constantFrom(90, 90, 85, 70, 50),
    cap: fc.constantFrom(100, 100, 70, 40),
    isHeard: fc.boolean(),
  });
  const step = fc.tuple(fc.constantFrom(1, 7, 50), change, change);
  const well = { score: 90, cap: 100, isHeard: true };
  const seen = new Set();

  fc.assert(
    fc.property(fc.array(step, { minLength: 10, maxLength: 30 }), (steps) => {
      const looks = [followFindings, followCaps, followDrops, followSilences].map(watch);
      const [hotels, spells, open] = [[hotel(1), hotel(2)], [], new Set()];
      let [at, baselines, stale] = [0, [], []];

      for (const [hours, ...changes] of [[0, well, well], ...steps, [1, well, well]]) {
        at += hours;
        const alerts = [];
        for (const [index, { score, cap, isHeard }] of changes.entries()) {
          if (!isHeard) continue;
          const pid = index + 1;
          if (cap !== hotels[index].cap) {
            for (const old of spells) if (old.hotel.pid === pid) old.closed_as = 'fixed';
            if (cap < 100) {
              alerts.push(alert('urgent', [pid], { findingIds: [spells.length] }));
              spells.push(spell(spells.length, { cap, at: pid }));
            }
          }
          hotels[index] = hotel(pid, { score: Math.min(score, cap), cap, ...heardAt(at) });
        }
        const states = hotels.map((each) => ({
          ...each,
          hotelId: each.hotel.pid,
          overall: each.score,
          day: '',
          sourceCount: 1,
          edits: { overall: 0, peak: 0, sources: 0 },
        }));
        const [scores, sources] = [
          detectScoreAlerts(states, baselines, 10),
          detectStaleAlerts(states, stale, hour(at)),
        ];
        [baselines, stale] = [scores.baselines, sources.stale];
        alerts.push(...scores.alerts, ...sources.alerts);

        for (const { event, items } of looks.flatMap((look) => look({ at, hotels, spells, alerts }))) {
          seen.add(event);
          const [subject, verb] = event.split('.');
          for (const item of items) {
            const key = [subject, item.hotel.pid, item.finding?.pid].join();
            const isRecovery = ['recovered', 'lifted'].includes(verb);
            // A cap can tighten, and a score fall further, with no recovery between.
            if (isRecovery || ['finding', 'source'].includes(subject)) expect(open.has(key)).toBe(isRecovery);
            if (isRecovery) open.delete(key);
            else open.add(key);
          }
        }
      }
      expect([...open]).toEqual([]);
    }),
    { seed: 38, numRuns: 30 },
  );
  expect(seen.size).toBe(8);
});
