// Plans against every subset of fixes, each scored by the engine. PLAN_SEEDS=1000 tries more hotels.
import { expect, test } from 'vitest';
import { chooseFixes } from '#server/features/fixes/plan/choose.ts';
import { PRECISION } from '#server/features/fixes/plan/search.ts';
import { sum } from '#server/scoring/curves.ts';
import { withoutCap } from '#server/scoring/standing.ts';
import { inventHotel } from '#tests/support/invented-hotel.ts';

const SEEDS = Number(process.env.PLAN_SEEDS ?? 20);
/** Its best plan has a fix that pays only beside another of its category. */
const HARD_SEED = 444;
const HOTELS = [
  ...[...Array(SEEDS).keys(), HARD_SEED].map((seed) => ({ seed, faults: 8 })),
  ...Array.from({ length: SEEDS / 2 }, (_, nth) => ({ seed: 10_000 + nth, faults: 2, checks: 3 })),
];
const SLACK = 1e-6;
const SHARES = [0.1, 0.25, 0.4, 0.6, 0.85, 1];

/** The second is how a large hotel is planned: with no category tried in full, and every menu thinned. */
const METHODS = {
  small: { precision: PRECISION, within: 0 },
  large: { precision: { ...PRECISION, exhaustiveUpTo: 0, wholeUpTo: 0 }, within: 0.05 },
};

function outcomeOf({ hotel, project }, fixes) {
  const { scores } = project(fixes);
  const minutesOf = (some) => sum(some.map(({ spell }) => hotel.minutesOf(spell)));
  const urgent = fixes.filter(({ spell }) => spell.severity === 'urgent');
  return {
    ...scores,
    fixes,
    uncapped: withoutCap(scores),
    minutes: minutesOf(fixes),
    urgent: urgent.length,
    caps: urgent.filter(({ spell }) => spell.cap !== null).length,
  };
}

const subsetsOf = (items) =>
  Array.from({ length: 2 ** items.length }, (_, bits) => items.filter((_item, index) => bits & (1 << index)));
const highest = (outcomes, field) => Math.max(...outcomes.map((outcome) => outcome[field]));
const withMost = (outcomes, field) => {
  const most = highest(outcomes, field);
  return outcomes.filter((outcome) => outcome[field] === most);
};
const urgentFirst = (outcomes) => withMost(withMost(outcomes, 'caps'), 'urgent');

function expectNoSurplus(invented, plan, isEnough, label) {
  for (const fix of plan.fixes.filter(({ spell }) => spell.severity !== 'urgent')) {
    const without = outcomeOf(
      invented,
      plan.fixes.filter((other) => other !== fix),
    );
    expect(isEnough(without), `${label} does not need ${fix.spell.id}`).toBe(false);
  }
}

const planOf = (invented, goal, precision) =>
  outcomeOf(invented, chooseFixes(invented.hotel, invented.project, invented.fixes, goal, precision));

function checkMinutes(invented, outcomes, minutes, { precision, within }, label) {
  const plan = planOf(invented, { minutes }, precision);
  const allowed = urgentFirst(outcomes.filter((outcome) => outcome.minutes <= minutes));
  expect(plan.minutes, label).toBeLessThanOrEqual(minutes);
  expect([plan.caps, plan.urgent], label).toEqual([allowed[0].caps, allowed[0].urgent]);
  for (const score of ['overall', 'uncapped']) {
    const best = highest(allowed, score);
    const missable = within * Math.abs(best - outcomes[0][score]);
    expect(plan[score], label).toBeGreaterThanOrEqual(best - missable - SLACK);
  }
  expectNoSurplus(invented, plan, ({ uncapped }) => uncapped >= plan.uncapped, label);
  return plan;
}

function checkTarget(invented, outcomes, target, { precision, within }, label) {
  const plan = planOf(invented, { target }, precision);
  const allowed = urgentFirst(outcomes);
  const isEnough = ({ overall }) => overall >= Math.min(target, best) - 1e-9;
  const best = highest(allowed, 'overall');
  const quickest = Math.min(...allowed.filter(isEnough).map(({ minutes }) => minutes));
  expect(plan.urgent, label).toBe(allowed[0].urgent);
  expect(isEnough(plan), label).toBe(true);
  expect(plan.minutes, label).toBeLessThanOrEqual(quickest * (1 + within));
  expectNoSurplus(invented, plan, isEnough, label);
  return plan;
}

test(
  'no subset of fixes beats a plan, nor by more than 5% the method for large hotels',
  { timeout: 0 },
  () => {
    const seen = new Set<string>();
    for (const { seed, ...sizes } of HOTELS) {
      const invented = inventHotel(seed, { machines: [3, 6, 12, 40][seed % 4], ...sizes });
      const outcomes = subsetsOf(invented.fixes).map((fixes) => outcomeOf(invented, fixes));
      const [none, all] = [outcomes[0], outcomes.at(-1)];

      for (const [name, method] of Object.entries(METHODS)) {
        for (const share of SHARES) {
          const label = `Seed ${seed}, ${name}, ${share}`;
          const target = Math.min(100, none.overall + 1.1 * share * (all.uncapped - none.overall));
          checkTarget(invented, outcomes, target, method, `${label} of the gain`);
          const plan = checkMinutes(invented, outcomes, share * all.minutes, method, `${label} of the time`);

          const machines = plan.fixes.flatMap(({ spell }) => (spell.application ? spell.machine : []));
          if (new Set(machines).size < machines.length) seen.add('several applications');
          if (plan.cap > none.cap) seen.add(plan.caps > 1 ? 'a cap with several causes' : 'a cap');
          if (plan.bonus > none.bonus) seen.add(plan.bonus === 10 ? 'the largest bonus' : 'a quest');
          if (plan.fixes.some(({ spell }) => spell.source === 'manualEntries')) seen.add('a manual entry');
          for (const { spell } of plan.fixes.filter((fix) => fix.spell.source === 'custom:1'))
            seen.add(`${spell.count > 1 ? 'a counted' : 'a named'} ${spell.criterion.split('-')[0]} check`);
        }
      }
    }
    expect([...seen].toSorted()).toEqual([
      'a cap',
      'a cap with several causes',
      'a counted open check',
      'a counted share check',
      'a manual entry',
      'a named open check',
      'a named share check',
      'a quest',
      'several applications',
      'the largest bonus',
    ]);
  },
);

test(
  'thinning the menus of a large hotel costs under 5%, and never overruns the time',
  { timeout: 0 },
  () => {
    const whole = { ...PRECISION, wholeUpTo: Infinity };
    for (let seed = 0; seed < SEEDS / 20; seed++) {
      const invented = inventHotel(seed, { machines: 100, faults: 200 });
      const [none, all] = [outcomeOf(invented, []), outcomeOf(invented, invented.fixes)];
      for (const share of [0.2, 0.6]) {
        const label = `Seed ${seed}, ${share}`;
        const minutes = share * all.minutes;
        const [plan, best] = [PRECISION, whole].map((precision) => planOf(invented, { minutes }, precision));
        expect(plan.minutes, label).toBeLessThanOrEqual(minutes);
        expect(best.uncapped - plan.uncapped, label).toBeLessThan(0.05 * (best.uncapped - none.uncapped));

        const target = best.overall;
        const [reaching, quickest] = [PRECISION, whole].map((precision) =>
          planOf(invented, { target }, precision),
        );
        expect(reaching.overall, label).toBeGreaterThan(target - SLACK);
        expect(reaching.minutes, label).toBeLessThan(1.05 * quickest.minutes);
      }
    }
  },
);
