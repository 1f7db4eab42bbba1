import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SCORE_NAMES } from '#contract/calls/explanations.ts';
import { AXES, BUILT_IN_SOURCES } from '#contract/catalogue/index.ts';
import { wordContext, wordLoss, wordReason } from '#contract/explanation-words.ts';
import { explainDays } from '#server/features/explanations/explain-days.ts';
import { explainMean } from '#server/features/explanations/explain-mean.ts';
import { createCalendar } from '#server/platform/time/calendar.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { sum } from '#server/scoring/curves.ts';
import { mainReason } from '#server/scoring/reasons.ts';
import { score } from '#server/scoring/score.ts';
import { agent, AS_OF, daysAgo, incident, levelsOf, modelOf, threat, times, trafficDay } from './facts.ts';

const RUNS = { seed: 20_260_401, numRuns: 80 };
const calendar = createCalendar('UTC');
const totalOf = (lines) => sum(lines.map(({ points }) => points));

function stored(model, readings, bonus = 0, hotelId = 1) {
  const scores = score(model, readings, bonus);
  return scores && { ...scores, model, readings, hotelId, hotelName: 'H', day: '', staleSources: [] };
}

describe('for any two days', () => {
  const numbers = (max) => fc.array(fc.oneof(fc.constant(0), fc.nat(max)), { minLength: 5, maxLength: 13 });
  const recipe = fc.record({
    weights: fc.option(numbers(100), { freq: 2 }),
    groups: fc.subarray([1, 2, 3]),
    exempt: fc.oneof(fc.constant([]), fc.subarray(['group-1', 'group-2', 'group-3'])),
    sources: fc.subarray([...BUILT_IN_SOURCES], { minLength: 1 }),
    counts: numbers(40),
    bonus: fc.nat(12),
    cap: fc.constantFrom(100, 100, 70, 40),
  });
  /** The later day takes some of its parts from the earlier one, so that inputs often stay the same. */
  const twoRecipes = fc
    .tuple(recipe, recipe, fc.subarray(['weights', 'groups', 'exempt', 'sources', 'counts', 'bonus', 'cap']))
    .map(([one, other, kept]) => [
      one,
      { ...other, ...Object.fromEntries(kept.map((key) => [key, one[key]])) },
    ]);
  const pick = (values, key) =>
    values[sum(Array.from(key, (letter) => letter.codePointAt(0))) % values.length];

  function dayOf({ weights, groups, exempt, sources, counts, bonus, cap }, hotelId = 1) {
    const model = modelOf({
      groups: groups.map((pid) => ({ pid, values: [10, 5 * pid, 0], deducts: pid === 2 })),
    });
    for (const source of weights ? BUILT_IN_SOURCES : []) {
      model[source].scoringWeight = pick(weights, source);
      for (const category of model[source].categories) {
        for (const axis of AXES) category[axis] = pick(weights, category.id + axis);
        for (const criterion of category.criteria) criterion.weight = pick(weights, criterion.id) / 50 - 1;
      }
    }
    const measureOf = ({ id }) => [id, { level: pick(counts, id) / 40, count: pick(counts, id), of: 40 }];
    const readingOf = (source) => ({
      measures: Object.fromEntries(
        model[source].categories.flatMap(({ criteria }) => criteria.map(measureOf)),
      ),
      cap,
      notApplicable: exempt.filter((id) => model[source].categories.some((category) => category.id === id)),
      arrivedAt: AS_OF.toISOString(),
    });
    const present = sources.filter((source) => model[source].categories.length > 0);
    return stored(
      model,
      Object.fromEntries(present.map((source) => [source, readingOf(source)])),
      bonus,
      hotelId,
    );
  }

  const forTwoDays = (check) =>
    fc.assert(
      fc.property(twoRecipes, (recipes) => {
        const [earlier, later] = recipes.map((parts) => dayOf(parts));
        fc.pre(earlier !== null && later !== null);
        for (const name of SCORE_NAMES)
          check(explainDays(earlier, later, name, calendar), earlier, later, name);
      }),
      RUNS,
    );

  test('the losses add up to the score', () => {
    forTwoDays(({ losses, bonus, capped }, _, later, name) => {
      const left = later[name] === null ? 100 : later[name];
      expect(100 - totalOf(losses) + bonus - capped).toBeCloseTo(left, 8);
      expect(losses.filter(({ points }) => !(points > 0))).toEqual([]);
    });
  });

  test('the reasons add up to the change', () => {
    forTwoDays(({ changes }, earlier, later, name) => {
      const isComparable = earlier[name] !== null && later[name] !== null;
      expect(totalOf(changes)).toBeCloseTo(isComparable ? later[name] - earlier[name] : 0, 8);
    });
  });

  test('an unchanged input gets no reason', () => {
    function inputBehind({ kind, source, criterion, category }, day) {
      if (criterion) return day.readings[source].measures[criterion].level;
      if (category) return day.readings[source].notApplicable.includes(category);
      if (source) return source in day.readings;
      return kind === 'bonus' || kind === 'cap' ? day[kind] : day.model;
    }
    forTwoDays(({ changes }, earlier, later, name) => {
      for (const reason of changes)
        expect(inputBehind(reason, later)).not.toEqual(inputBehind(reason, earlier));
      expect(explainDays(later, later, name, calendar).changes).toEqual([]);
    });
  });

  test('the mean over hotels that come and go adds up too', () => {
    const hotels = fc.array(fc.tuple(twoRecipes, fc.subarray([0, 1], { minLength: 1 })), { maxLength: 4 });
    const meanOf = (days) => sum(days.map(({ overall }) => overall)) / days.length;
    fc.assert(
      fc.property(hotels, (all) => {
        const [earlier, later] = [0, 1].map((side) =>
          all.flatMap(([recipes, sides], id) => (sides.includes(side) && dayOf(recipes[side], id)) || []),
        );
        fc.pre(earlier.length > 0 && later.length > 0);
        const { losses, bonus, capped, changes } = explainMean(
          { earlier, later, unscored: 0 },
          'overall',
          calendar,
        );
        expect(100 - totalOf(losses) + bonus - capped).toBeCloseTo(meanOf(later), 8);
        expect(totalOf(changes)).toBeCloseTo(meanOf(later) - meanOf(earlier), 8);
      }),
      { ...RUNS, numRuns: 50 },
    );
  });
});

describe('each reason is named', () => {
  const t = translator('en');
  const agents = (count, unencrypted = 0) =>
    times(count, (id) => agent(id, { isEncrypted: id >= unencrypted }));

  function dayOf({ age = 0, bonus = 0, model = null, ...facts }) {
    const asOf = daysAgo(age);
    const levels = Object.entries(levelsOf({ agents: agents(40), ...facts }, { asOf }));
    const readings = levels.map(([source, found]) => [source, { ...found, arrivedAt: asOf.toISOString() }]);
    return stored(model ?? modelOf(facts), Object.fromEntries(readings), bonus);
  }
  const explain = (earlier, later) =>
    explainDays(dayOf({ age: 2, ...earlier }), dayOf(later), 'overall', calendar);

  const trojan = (age, fields = {}) => threat('Trojan', age, { isResolved: true, ...fields });
  const open = threat('Trojan', 40);
  const group = (pid, isOn) => ({ pid, values: [10, 10, 10], isOn });
  const phishing = [trafficDay(30, { phishing: 9 }), ...times(30, (age) => trafficDay(age))];

  test.each([
    ['found', { agents: agents(40, 4) }, { agents: agents(40, 6) }],
    ['closed', { agents: agents(40, 6) }, { agents: agents(40, 4) }],
    ['size', { agents: agents(40, 6) }, { agents: agents(50, 6) }],
    ['closed', { threats: [open] }, { threats: [{ ...open, isResolved: true }] }],
    ['ageing', { threats: [trojan(5)] }, { threats: [trojan(5)] }],
    ['ageing', { threats: [trojan(30)] }, { threats: [trojan(30)] }],
    ['found', { threats: [trojan(5)] }, { threats: [trojan(5), trojan(0)] }],
    ['closed', { threats: [trojan(5)] }, { threats: [trojan(5, { isFalsePositive: true })] }],
    ['size', { threats: [trojan(5)] }, { threats: [trojan(5)], agents: agents(80) }],
    ['ageing', { traffic: [trafficDay(31), ...phishing] }, { traffic: phishing }],
    ['source_lost', { incidents: [incident('dataLeakage', 3)] }, {}],
    ['source_added', {}, { incidents: [incident('dataLeakage', 3)] }],
    ['groups', { groups: [group(1, true)] }, { groups: [group(1, true), group(2, false)] }],
    ['toggle', { groups: [group(1, true)] }, { groups: [group(1, false)] }],
    ['bonus', { agents: agents(40, 20) }, { agents: agents(40, 20), bonus: 3 }],
  ])('%s (case %#)', (kind, earlier, later) => {
    expect(explain(earlier, later).changes.map((reason) => reason.kind)).toEqual([kind]);
  });

  test('a false positive gets the part of a move that its decision made, and ageing the rest', () => {
    const [earlier, later] = [
      dayOf({ age: 2, threats: [trojan(5), trojan(9)] }),
      dayOf({ threats: [trojan(5)] }),
    ];
    const levelOf = (day) => day.readings.sentinelOne.measures.trojan.level;
    const upheld = levelOf(dayOf({ age: 2, threats: [trojan(5)] })) - levelOf(earlier);
    const after = (change) => {
      const rulings = [{ source: 'sentinelOne', criterion: 'trojan', change }];
      return explainDays(earlier, { ...later, rulings }, 'overall', calendar).changes;
    };

    expect(after(upheld).map((reason) => [wordReason(t, reason), wordContext(t, reason)])).toEqual([
      ['Trojan: a false positive was upheld, and no longer counts', 'False positive · SentinelOne'],
      ['Trojan: older events count for less', 'Ageing · SentinelOne'],
    ]);
    expect(totalOf(after(upheld))).toBeCloseTo(later.overall - earlier.overall, 9);
    expect(after(-1)).toMatchObject([{ points: expect.closeTo(later.overall - earlier.overall, 9) }]);
  });

  test('a false positive that raises a good share was upheld, not revoked', () => {
    const model = modelOf({});
    for (const criterion of model.sentinelOne.categories[0].criteria)
      criterion.weight = Number(criterion.id === 'diskEncrypted');
    const rulings = [{ source: 'sentinelOne', criterion: 'diskEncrypted', change: 1 / 40 }];
    const [earlier, later] = [6, 5].map((unencrypted) => dayOf({ model, agents: agents(40, unencrypted) }));
    expect(explainDays(earlier, { ...later, rulings }, 'overall', calendar).changes).toMatchObject([
      { kind: 'closed', false_positive: 'upheld' },
    ]);
  });

  test('a new group enters with its later level', () => {
    expect(
      explain({ groups: [group(1, true)] }, { groups: [group(1, true), group(2, true)] }).changes,
    ).toEqual([]);
  });

  test('in the order of weights, sources, criteria, bonus and cap', () => {
    const model = modelOf({});
    model.sentinelOne.categories[0].compliance = 50;
    const { changes, losses } = explain(
      { agents: agents(40, 4) },
      { agents: agents(40, 6), model, incidents: [incident('lateralMovement', 0)], bonus: 2 },
    );
    expect(changes.map((reason) => wordReason(t, reason))).toEqual([
      'An admin edited the weights',
      'ThreatSpike now has data, and counts',
      '6 of 40 disks are not encrypted (before: 4)',
      'The quest bonus went from 0 to 2',
      'A serious incident caps the score at 70',
    ]);
    expect(mainReason(changes, totalOf(changes)).kind).toBe('cap');
    expect(losses.map((loss) => wordLoss(t, loss))).toEqual([
      'Lateral movement: 1 event in 30 days',
      '6 of 40 disks are not encrypted',
    ]);
  });
});

test('a line of the mean names its fault without the help of its category', () => {
  const hotels = [{ pid: 1, name: 'Alder Court', points: 2 }];
  const loss = { source: 'sentinelOne', criterion: 'notResolved', points: 2, hotels } as const;
  expect(wordLoss(translator('en'), loss)).toBe('Unresolved threat, at 1 hotel');
});

test("a category's lost points are split in proportion to the costs", () => {
  const measures = { alert: { level: 0.8 }, warning: { level: 1 } };
  const { losses } = explainDays(
    undefined,
    stored(modelOf({}), { fortinet: { measures } }),
    'overall',
    calendar,
  );
  // Costs of 0.4 and 0.1 leave 0.6 * 0.9, so 46 points are split four to one.
  expect(losses).toMatchObject([
    { criterion: 'alert', points: expect.closeTo(36.8) },
    { criterion: 'warning', points: expect.closeTo(9.2) },
  ]);
});
