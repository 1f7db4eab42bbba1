import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { parseLine } from '#server/connectors/fortinet/parser/parse-line.ts';
import { logFile } from '#tests/support/fortinet.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const folder = path.join(process.env.VENDOR_SAMPLES_DIR, 'fortinet');
const read = (name) => readFileSync(path.join(folder, name), 'utf8');
const filesOf = (publisher) => readdirSync(folder).filter((name) => name.startsWith(`${publisher}-`));

const { admin, clock } = await startTestServer();
const parse = (line) => parseLine(line, { timeZone: 'UTC', now: clock.now() });

const sekoia = filesOf('sekoia').map((name) => [name, JSON.parse(read(name))]);
const cribl = filesOf('cribl').flatMap((name) => JSON.parse(read(name)).map(({ _raw }) => _raw));
const crowdsec = filesOf('crowdsec').flatMap((name) => read(name).trim().split('\n'));

test.each(sekoia)("%s reads as Sekoia's own parser reads it", (_, { input, expected }) => {
  const entry = parse(input.message);
  expect(entry).toMatchObject({
    // Sekoia finds no level in FortiAnalyzer's dialect of CEF.
    level: expected.log?.level ?? /deviceSeverity=(\w+)/.exec(input.message)[1],
    logId: expected.event.code,
    serial: expected.observer?.serial_number,
    message: expect.stringMatching(/\w/),
  });
  // It rounds to the microsecond, and gives no time where there is no eventtime.
  const [, date, time] = /date="?([\d-]+)"?.time="?([\d:]+)/.exec(input.message) ?? [];
  expect(entry.at).toBe(Date.parse(expected['@timestamp'] ?? `${date}T${time}Z`));
});

test('every published line is imported, once', async () => {
  const lines = [...sekoia.map(([, { input }]) => input.message.trimEnd()), ...cribl, ...crowdsec];
  const upload = () => admin.post('/api/fortinet/import?site=Unnamed', logFile(...lines));
  expect(await upload()).toMatchObject({ imported: 54, rejected: [] });
  expect(await upload()).toMatchObject({ imported: 0, rejected: [] });

  const { logs } = await admin.get('/api/fortinet/logs');
  const linesAt = (wanted) => logs.filter(({ level }) => level === wanted).length;
  expect([logs.length, linesAt('alert'), linesAt('error'), linesAt('warning')]).toEqual([19, 14, 1, 4]);

  // Nine failed VPN logins on one day are one kind of message.
  const { scores } = await admin.get('/api/fortinet/scores?search=Unnamed');
  expect(scores).toMatchObject([{ alert: 9, counted: { alert: 1 }, days_heard: 1 }]);
});

test("FortiOS's API answers, which are no logs, are rejected line by line", async () => {
  const answers = filesOf('exporter').map(read).join('\n');
  const { imported, rejected } = await admin.post('/api/fortinet/import?site=Unnamed', Buffer.from(answers));
  expect(imported).toBe(0);
  expect(rejected).toHaveLength(answers.split('\n').filter((line) => line.trim()).length);
});
