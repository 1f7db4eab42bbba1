import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RISK_LEVELS } from '#contract/calls/sentinelone.ts';
import { criteriaOf } from '#contract/catalogue/index.ts';
import { THREAT_CATEGORIES } from '#server/connectors/dnsfilter/levels.ts';
import { score } from '#server/scoring/score.ts';
import {
  agent,
  application,
  daysAgo,
  firewallDay,
  incident,
  levelsOf,
  modelOf,
  threat,
  times,
  trafficDay,
} from './facts.ts';

const RUNS = { seed: 20_260_331, numRuns: 150 };
const SCORES = ['awareness', 'compliance', 'experience', 'overall'];
const ROUNDING = 1e-9;

const age = fc.nat(40);
const some = (item, maxLength = 6) => fc.array(item, { maxLength });
const perhaps = (item) => fc.option(item, { nil: undefined, freq: 4 });
const counts = (names, max) => fc.record(Object.fromEntries(names.map((name) => [name, fc.nat(max)])));
const made = (make, ...parts) => fc.tuple(...parts).map((values) => make(...values));
const oneADay = (make, fields) =>
  fc.uniqueArray(made(make, age, fields), { selector: ({ day }) => day, maxLength: 12 });

const hotel = (fewestAgents) =>
  fc.record({
    agents: fc
      .array(
        fc.record({ isEncrypted: fc.boolean(), isUpToDate: fc.boolean(), lastActiveAt: age.map(daysAgo) }),
        { minLength: fewestAgents, maxLength: 40 },
      )
      .map((all) => all.map((fields, index) => agent(index, fields))),
    applications: some(made(application, fc.nat(30), fc.constantFrom(...RISK_LEVELS)), 12),
    threats: some(
      made(
        threat,
        fc.constantFrom('Ransomware', 'Trojan', 'Worm', 'Downloader', 'PUA', 'Malware'),
        age,
        fc.record({ isResolved: fc.boolean(), isMitigated: fc.boolean(), agentId: fc.nat(45).map(String) }),
      ),
    ),
    firewallDays: perhaps(oneADay(firewallDay, counts(['alert', 'critical', 'error', 'warning'], 9))),
    traffic: perhaps(oneADay(trafficDay, counts([...THREAT_CATEGORIES, 'blocked', 'policy'], 30))),
    incidents: perhaps(
      some(made(incident, fc.constantFrom(...criteriaOf('threatSpikeLabs').map(({ id }) => id)), age)),
    ),
    groups: perhaps(
      some(
        fc.record({
          values: fc.tuple(fc.nat(100), fc.nat(100), fc.nat(100)),
          isOn: fc.boolean(),
          deducts: fc.boolean(),
        }),
        3,
      ).map((groups) => groups.map((group, pid) => ({ ...group, pid }))),
    ),
  });

/** The hotel's model with every weight and value replaced, by taking turns through `numbers` (0 to 100). */
function reweighted(facts, numbers) {
  const model = modelOf(facts);
  let turn = 0;
  const next = () => numbers[turn++ % numbers.length];
  for (const source of Object.values(model)) {
    source.scoringWeight = next();
    for (const category of source.categories) {
      Object.assign(category, { awareness: next(), compliance: next(), experience: next() });
      for (const criterion of category.criteria) criterion.weight = next() / 50 - 1;
    }
  }
  return model;
}
const anyNumbers = fc.array(fc.nat(100), { minLength: 1, maxLength: 40 });

const fewer = (names) => (row, pick) => {
  const name = names[pick % names.length];
  return { ...row, [name]: Math.floor(row[name] / 2) };
};

/** Per list, the ways to ease one of its findings. Undefined removes it. */
const EASINGS = {
  agents: [
    (each) => ({ ...each, isEncrypted: true }),
    (each) => ({ ...each, isUpToDate: true, lastActiveAt: daysAgo(0) }),
  ],
  applications: [() => undefined, (each) => ({ ...each, riskLevel: 'low' })],
  threats: [
    () => undefined,
    (each) => ({ ...each, isResolved: true }),
    (each) => ({ ...each, isMitigated: true }),
    (each) => ({ ...each, isFalsePositive: true }),
  ],
  firewallDays: [fewer(['alert', 'critical', 'error', 'warning'])],
  traffic: [fewer([...THREAT_CATEGORIES, 'blocked', 'policy'])],
  incidents: [() => undefined, (each) => ({ ...each, isFalsePositive: true })],
  groups: [(each) => ({ ...each, isOn: !each.deducts })],
};

function tenfold(facts) {
  const copies = (list, copy) => list && times(10, (nth) => list.map((each) => copy(each, nth))).flat();
  const onCopiedAgent = (each, nth) => ({ ...each, agentId: `${each.agentId}/${nth}` });
  const atCopiedSite = (each, nth) => ({ ...each, siteId: nth });
  return {
    ...facts,
    agents: copies(facts.agents, (each, nth) => ({ ...each, id: `${each.id}/${nth}` })),
    applications: copies(facts.applications, onCopiedAgent),
    threats: copies(facts.threats, onCopiedAgent),
    firewallDays: copies(facts.firewallDays, atCopiedSite),
    traffic: copies(facts.traffic, atCopiedSite),
    incidents: copies(facts.incidents, (each) => each),
  };
}

test('scores stay within 0 to 100, whatever the weights', () => {
  const inRange = (facts, numbers, bonus) => {
    const scores = score(reweighted(facts, numbers), levelsOf(facts), bonus);
    fc.pre(scores !== null);
    for (const value of SCORES.map((name) => scores[name]).filter((each) => each !== null)) {
      expect(value).toBeGreaterThanOrEqual(0);
      expect(value).toBeLessThanOrEqual(100);
    }
  };
  fc.assert(fc.property(hotel(0), anyNumbers, fc.nat(30), inRange), RUNS);
});

test('removing or easing a finding never lowers a score', () => {
  const neverLower = (facts, pick) => {
    const model = modelOf(facts);
    const before = score(model, levelsOf(facts));
    for (const [list, easings] of Object.entries(EASINGS).filter(([name]) => facts[name]?.length)) {
      const index = pick % facts[list].length;
      for (const ease of easings) {
        const eased = facts[list].with(index, ease(facts[list][index], pick)).filter(Boolean);
        const after = score(model, levelsOf({ ...facts, [list]: eased }));
        expect(
          SCORES.filter((name) => after[name] < before[name] - ROUNDING),
          list,
        ).toEqual([]);
      }
    }
  };
  fc.assert(fc.property(hotel(1), fc.nat(1000), neverLower), { ...RUNS, numRuns: 80 });
});

test('from 25 agents up, ten times the devices and events gives the same scores', () => {
  const sameAtScale = (facts) => {
    const [small, large] = [facts, tenfold(facts)].map((each) => score(modelOf(facts), levelsOf(each)));
    for (const name of SCORES) expect(large[name]).toBeCloseTo(small[name], 9);
  };
  fc.assert(fc.property(hotel(25), sameAtScale), RUNS);
});

test('a day comes out exactly the same from its levels and model once stored as JSON', () => {
  const stored = (value) => JSON.parse(JSON.stringify(value));
  const recomputes = (facts, numbers, bonus) => {
    const [model, levels] = [reweighted(facts, numbers), levelsOf(facts)];
    expect(score(stored(model), stored(levels), bonus)).toEqual(score(model, levels, bonus));
  };
  fc.assert(fc.property(hotel(0), anyNumbers, fc.nat(30), recomputes), RUNS);
});
