import { afterAll, expect, test } from 'vitest';
import { startCluster } from '#tests/support/cluster.ts';
import { eventually } from '#tests/support/crashes.ts';
import { addCleanHotel, hearFrom, reportIncident } from '#tests/support/incidents.ts';
import { startMailServer } from '#tests/support/mail-server.ts';
import { runOnPostgres } from '#tests/support/test-database.ts';

const smtp = await startMailServer();
afterAll(() => smtp.stop());
const { postgres, servers, addServer } = await startCluster(2, { POSTURE_SMTP_URL: smtp.url });

const query = (text: string) => runOnPostgres(postgres.url, text);
const holds = async (condition: string) => (await query(`select ${condition} as holds`))[0].holds;

test('with two servers each record, medal and mail happens once, also after the mail server was down', async () => {
  const [{ admin }] = servers;
  const hotel = await addCleanHotel(admin, 'A');
  await admin.patch('/account/subscription', { alerts: true, monthly_report: true });
  await eventually(() => holds('exists (select from alert_settings where has_looked)'));
  smtp.state.isDown = true;

  // As if no server had run for 40 days. Both then catch up at the same moment.
  await query(`do $$ begin
    perform pg_advisory_xact_lock(hashtext('scores'));
    delete from daily_inputs;
    update daily_records set day = day - 40;
    update subscriptions set next_report = next_report - interval '1 month';
  end $$`);
  await Promise.all(servers.map((server) => hearFrom(server.admin, [hotel])));
  await reportIncident(admin, hotel, 'lateral-movement');
  await Promise.all(servers.map((server) => server.admin.patch('/alerts/settings', { drop_points: 10 })));
  await eventually(() =>
    servers.some(({ printed }) => JSON.stringify(printed).includes('mail server is out of reach')),
  );
  await Promise.all(servers.map((server) => server.stop()));
  expect(smtp.received).toEqual([]);

  smtp.state.isDown = false;
  const restarted = await Promise.all([addServer(), addServer()]);
  await eventually(async () => smtp.received.length >= 2 && holds('not exists (select from events)'));
  await Promise.all(restarted.map((server) => server.stop()));

  expect(smtp.received.map(({ subject }) => String(subject)).toSorted()).toEqual([
    'Urgent at Hotel A: Lateral movement on A',
    expect.stringMatching(/^Your security report for /),
  ]);
  expect(
    await holds('(select count(*) = max(day) - min(day) + 1 and count(*) > 40 from daily_records)'),
  ).toBe(true);
  const fullWeeks = await query(`select day::text, 'gold' as medal from daily_records
    where extract(isodow from day) = 7
      and day between (select min(day) + 4 from daily_records) and (select max(day) - 1 from daily_records)
    order by day`);
  expect(fullWeeks.length).toBeGreaterThanOrEqual(5);
  expect(await query('select day::text, medal from medals order by day')).toEqual(fullWeeks);
});
