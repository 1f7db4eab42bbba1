import { expect, test } from 'vitest';
import { wordAlerts } from '#contract/alert-words.ts';
import { translator } from '#server/platform/translation/translate.ts';

const t = translator('en');
const raised_at = '2026-06-16T12:00:00.000Z';
const ransomware = {
  hotel: { pid: 1, name: 'Willow' },
  source: 'sentinelOne',
  criterion: 'notResolved',
  subject: 'PC-07',
  detail: 'Ransomware · locker.exe',
  machine: '7/a',
  cap: 40,
};
const botnet = {
  ...ransomware,
  source: 'dnsFilter',
  criterion: 'botnet',
  subject: 'Willow',
  detail: '',
  cap: null,
};
const wordsOf = (findings, { total = findings.length, alerts = [] } = {}) =>
  wordAlerts(t, { alerts, urgent: [{ raised_at, total, findings }] }, 2);

test('an urgent alert names the threat and the machine, and leaves other hotels their cap', () => {
  const hotels = [
    { pid: 1, name: 'Willow', score: 40, cap: 40, has_urgent_alert: true },
    { pid: 2, name: 'Zinnia', score: 70, cap: 70 },
  ];
  expect(wordsOf([ransomware], { alerts: [{ kind: 'cap', source: null, raised_at, hotels }] })).toMatchObject(
    [
      {
        title: 'Urgent at Willow: Unresolved threat on PC-07 (Ransomware · locker.exe)',
        path: '/machines/7%2Fa',
      },
      { title: 'Zinnia is capped at 70' },
    ],
  );
});

test('many findings are one message, which counts the rest', () => {
  const [{ title, lines }] = wordsOf([ransomware, botnet, ransomware], { total: 1500 });
  expect(title).toBe('1,500 new urgent findings');
  expect(lines).toEqual([
    'Willow: Unresolved threat on PC-07 (Ransomware · locker.exe), with a cap of 40',
    'Willow: Botnet',
    'and 1498 more',
  ]);
});

test("a vendor's words stay one short line of text", () => {
  const [{ title }] = wordsOf([
    { ...ransomware, subject: '$t(alerts.more)\r\n{{cap}}', detail: 'x'.repeat(900) },
  ]);
  expect(title).toMatch(
    /^Urgent at Willow: Unresolved threat on \$t\(alerts\.more\) \{\{cap\}\} \(x{100,130}…$/,
  );
});
