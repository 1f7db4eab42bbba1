import { expect, test } from 'vitest';
import { score } from '#server/scoring/score.ts';
import {
  agent,
  application,
  firewallDay,
  incident,
  levelsOf,
  modelOf,
  threat,
  times,
  trafficDay,
} from './facts.ts';

const A = {
  agents: times(40, (index) => agent(index, { isEncrypted: index >= 6, isUpToDate: index < 36 })),
  applications: times(10, (index) => application(index, index < 2 ? 'critical' : 'high')),
  threats: [threat('Trojan', 6)],
};

const B = {
  ...A,
  firewallDays: times(30, (age) => firewallDay(age, { alert: age % 2, warning: 3 })),
  traffic: times(30, (age) => trafficDay(age, { blocked: 400, phishing: 2 })),
  incidents: [incident('passwordFileDetected', 0)],
  groups: [
    { pid: 1, values: [30, 10, 0], isOn: true },
    { pid: 2, values: [0, 10, 0], isOn: true, deducts: true },
  ],
};

const C = { ...B, agents: B.agents.map((each) => ({ ...each, isEncrypted: true })) };

test.each([
  ['A: endpoints alone', A, 0, ['58.56', '79.41', '80.85', '75.60']],
  ['B: all five sources', B, 0, ['84.70', '81.05', '88.22', '84.05']],
  ['C: every disk encrypted, and a quest done', C, 3, ['84.70', '84.15', '88.22', '88.36']],
])('worked example %s', (_name, facts, bonus, expected) => {
  const { awareness, compliance, experience, overall } = score(modelOf(facts), levelsOf(facts), bonus);
  expect([awareness, compliance, experience, overall].map((value) => value.toFixed(2))).toEqual(expected);
});

test('the figures behind example B are kept for tables and reports', () => {
  const { sentinelOne, dnsFilter } = levelsOf(B);
  expect(sentinelOne.figures).toEqual({
    agents: 40,
    threats: 1,
    risk: 10,
    encrypted_disk: 34,
    out_of_date: 4,
    pending_actions: 0,
  });
  expect(sentinelOne.measures.diskNotEncrypted).toEqual({ level: 0.15, count: 6, of: 40 });
  expect(dnsFilter.figures).toMatchObject({ requests: 300_000, blocked: 12_000, phishing: 60, policy: 0 });
});
