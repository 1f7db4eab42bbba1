import { expect, test } from 'vitest';
import { defaultModel } from '#server/scoring/default-model.ts';
import { score } from '#server/scoring/score.ts';
import { agent, firewallDay, incident, levelsOf, modelOf, threat, times } from './facts.ts';

const halfEncrypted = { agents: times(40, (index) => agent(index, { isEncrypted: index < 20 })) };
const scoreOf = (facts, bonus?) => score(modelOf(facts), levelsOf(facts), bonus);

test('a hotel with no source has no score', () => {
  expect(scoreOf({}, 5)).toBeNull();
});

test('with all five sources, a scoring weight is that many points of the overall score', () => {
  const groups = [{ pid: 1, values: [10, 10, 10], isOn: false }];
  const facts = {
    agents: [agent(0)],
    firewallDays: [],
    traffic: [],
    firstTrafficDay: '2026-03-31',
    incidents: [],
    groups,
  };
  expect(scoreOf(facts).overall).toBeCloseTo(90, 10);
});

test('an axis with no mass has no score', () => {
  const groups = [{ pid: 1, values: [0, 10, 0], isOn: true }];
  expect(scoreOf({ groups })).toMatchObject({
    awareness: null,
    compliance: 100,
    experience: null,
    overall: 100,
  });
});

test('a source whose values are all 0 is left out', () => {
  const groups = [{ pid: 1, values: [0, 0, 0], isOn: false }];
  expect(scoreOf({ ...halfEncrypted, groups })).toEqual(scoreOf(halfEncrypted));
  expect(scoreOf({ groups })).toBeNull();
});

test('only the shares of the scoring weights matter', () => {
  const levels = levelsOf({ ...halfEncrypted, firewallDays: [firewallDay(0, { alert: 2 })] });
  const model = defaultModel();
  model.sentinelOne.scoringWeight = 70;
  model.fortinet.scoringWeight = 30;
  expect(score(model, levels).overall).toBeCloseTo(score(defaultModel(), levels).overall, 10);
});

test('a positive weight costs for absence, and each problem takes its part of what is left', () => {
  const model = defaultModel();
  model.sentinelOne.categories[0].criteria[0] = { id: 'diskEncrypted', weight: 0.5 };
  // Of disk encryption's 25 points, (1 - 0.25) * (1 - 0.5) are kept.
  expect(score(model, levelsOf(halfEncrypted)).overall).toBeCloseTo(75 + 25 * 0.375, 10);
});

test('bonuses add at most 10 points, never past 100, and to no axis', () => {
  const facts = { agents: [agent(0, { isEncrypted: false })] };
  expect(scoreOf(facts, 25)).toEqual({ ...scoreOf(facts), bonus: 10, overall: 85 });
  expect(scoreOf({ agents: [agent(0)] }, 5).overall).toBe(100);
});

test('the lowest cap holds the overall score, bonus included, and leaves the axes alone', () => {
  const facts = {
    agents: times(500, agent),
    threats: [threat('Ransomware', 0)],
    incidents: [incident('lateralMovement', 0)],
  };
  const scores = scoreOf(facts, 10);
  expect(scores).toMatchObject({ cap: 40, overall: 40 });
  expect(Math.min(scores.awareness, scores.compliance, scores.experience)).toBeGreaterThan(90);
});
