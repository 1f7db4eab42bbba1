import { createSocket } from 'node:dgram';
import { connect } from 'node:net';
import { gzipSync } from 'node:zlib';
import { describe, expect, test, vi } from 'vitest';
import { importLogs } from '#server/connectors/fortinet/import/import-logs.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { firewallSteps, named } from '#tests/support/firewall-steps.ts';
import { EXAMPLE_FIREWALL, EXAMPLE_FIREWALL_SCORE, exampleBLog, logFile } from '#tests/support/fortinet.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer({ env: { POSTURE_SYSLOG_PORT: '0' } });
const { admin, clock } = server;
const { daysAgo, line, upload, sitesOf, everything } = firewallSteps(server);

const notesOf = ({ notes }) => Object.fromEntries(notes.map(({ code, values }) => [code, values.count]));
const logsOf = async (name) => (await admin.get(`/api/fortinet/logs?search=${name}`)).logs;
const scoresOf = async (name) => (await admin.get(`/api/fortinet/scores?search=${name}`)).scores[0];
async function overallOf(hotel) {
  const records = server.services.db.selectFrom('daily_records').select('overall').orderBy('day', 'desc');
  return (await records.where('property_id', '=', hotel.pid).executeTakeFirst())?.overall;
}

async function linkedHotel(siteName) {
  const hotel = await admin.createHotel(siteName);
  await admin.link('fortinet', siteName, hotel.name);
  return hotel;
}

describe('a month of logs', () => {
  const file = exampleBLog(clock.now());
  const { name } = EXAMPLE_FIREWALL;
  let hotel;

  test('is rehearsed by a dry run, then imported to the same answer', async () => {
    const before = await everything();
    const rehearsed = await upload(file, 'dry_run=true');
    expect(await everything()).toEqual(before);
    expect(rehearsed).toMatchObject({ imported: 135, rejected: [] });
    expect(notesOf(rehearsed)).toEqual({ fortinet_import_counted: 30, fortinet_import_new_sites: 1 });
    expect(await upload(gzipSync(file))).toEqual(rehearsed);
  });

  test('scores its firewall and its hotel', async () => {
    hotel = await linkedHotel(name);
    const score = expect.closeTo(EXAMPLE_FIREWALL_SCORE);
    expect(await overallOf(hotel)).toEqual(score);
    expect(await scoresOf(name)).toMatchObject({
      site: name,
      alert: 15,
      critical: 0,
      error: 0,
      warning: 90,
      a: score,
      c: score,
      e: score,
      other_lines: 30,
      days_heard: 30,
    });
    expect(await logsOf(name)).toHaveLength(105);
  });

  test('changes nothing the second time, in any encoding', async () => {
    const before = await everything();
    const resaved = Buffer.from(`\uFEFF${String(file).replaceAll('\n', '\r\n')}`, 'utf16le');
    expect(await upload(file, 'dry_run=true')).toMatchObject({ imported: 0 });
    expect(await upload(file)).toMatchObject({ imported: 0 });
    expect(notesOf(await upload(resaved))).toMatchObject({ fortinet_import_known: 135 });
    expect(await everything()).toEqual(before);
  });

  test('adds only the new lines once it has grown, and a storm counts once', async () => {
    const storm = Array(2500).fill(line(EXAMPLE_FIREWALL, 'warning'));
    const grown = Buffer.concat([file, logFile(...storm, line(EXAMPLE_FIREWALL, 'notice'))]);
    expect(await upload(grown, 'dry_run=true')).toMatchObject({ imported: 2501 });
    expect(await upload(grown)).toMatchObject({ imported: 2501 });
    expect(await scoresOf(name)).toMatchObject({ warning: 2590, counted: { warning: 90 }, other_lines: 31 });
    expect(await overallOf(hotel)).toBeCloseTo(EXAMPLE_FIREWALL_SCORE);
  });

  test('still scores after its lines have been deleted', async () => {
    await server.services.db.deleteFrom('fortinet_logs').execute();
    await server.services.db.deleteFrom('fortinet_log_counts').execute();
    await admin.link('fortinet', name, null);
    expect(await overallOf(hotel)).toBeUndefined();
    await admin.link('fortinet', name, hotel.name);
    expect(await overallOf(hotel)).toBeCloseTo(EXAMPLE_FIREWALL_SCORE);
  });
});

describe('an import', () => {
  test('reports bad lines, and asks which site takes those that name no firewall', async () => {
    const file = logFile('My export', line(named('Asker'), 'error'), '', line({}, 'alert'));
    expect(await upload(file)).toMatchObject({
      imported: 1,
      rejected: [
        { line: 1, reason: expect.stringContaining('not a FortiGate log line') },
        { line: 4, reason: expect.stringContaining('names no firewall') },
      ],
    });
    expect(await upload(file, 'site=asker')).toMatchObject({ imported: 1, rejected_count: 1 });
    expect(await scoresOf('Asker')).toMatchObject({ error: 1, alert: 1 });

    await upload(logFile(line({}, 'alert')), 'site=Brand%20new');
    expect(await logsOf('Brand')).toMatchObject([{ site: 'Brand new', device_name: 'Brand new' }]);
  });

  test('shows the names that a legacy encoding gave, and takes another', async () => {
    const file = Buffer.from(
      'date=2026-03-02 time=10:00:00 devname=FW-\xa3aka level=alert logid=1\n',
      'latin1',
    );
    const noteWith = async (query) => (await upload(file, `dry_run=true${query}`)).notes[0].values;
    expect(await noteWith('')).toEqual({ encoding: 'Windows-1252', samples: 'FW-£aka' });
    expect(await noteWith('&encoding=cp1250')).toEqual({ encoding: 'cp1250', samples: 'FW-Łaka' });
  });

  test('of a damaged or empty file is refused, and changes nothing', async () => {
    const before = await everything();
    const lines = Array.from({ length: 3000 }, (_, kind) => line(named('Damaged'), 'alert', { kind }));
    const cut = await admin.send(
      'POST',
      '/api/fortinet/import',
      gzipSync(logFile(...lines)).subarray(0, -20),
    );
    expect(cut).toMatchObject({ status: 400, body: { code: 'fortinet_file_damaged' } });
    const empty = await admin.send('POST', '/api/fortinet/import', logFile(''));
    expect(empty).toMatchObject({ status: 400, body: { code: 'import_empty' } });
    expect(await everything()).toEqual(before);
  });

  test('that is cut short has its listed lines scored later, and the same file then completes it', async () => {
    await upload(logFile(line(named('Halted'), 'notice')));
    const hotel = await linkedHotel('Halted');
    const file = logFile(
      ...Array.from({ length: 1500 }, (_, index) => line(named('Halted'), 'alert', { kind: index % 2 })),
    );
    const stopping = { ...server.services.scores, takeIn: () => Promise.reject(new Error('Stopped')) };
    await expect(importLogs({ ...server.services, scores: stopping }, [file])).rejects.toThrow('Stopped');
    expect(await logsOf('Halted')).not.toEqual([]);
    await server.runJob('score-abandoned-lines');
    expect(await overallOf(hotel)).toBe(100);

    clock.advance({ minutes: 11 });
    await server.runJob('score-abandoned-lines');
    expect(await scoresOf('Halted')).toMatchObject({
      alert: (await logsOf('Halted')).length,
      other_lines: 1,
    });
    expect(await overallOf(hotel)).toBeCloseTo(75);

    await upload(file);
    expect(await server.services.db.selectFrom('fortinet_unscored_days').selectAll().execute()).toEqual([]);
    expect(await logsOf('Halted')).toHaveLength(1500);
    expect(await scoresOf('Halted')).toMatchObject({ alert: 1500, counted: { alert: 2 } });
    expect(await overallOf(hotel)).toBeCloseTo(75);
  });

  test('of more days than one transaction takes is counted once, and scored as of its newest line', async () => {
    await upload(logFile(line(named('Long'), 'notice', { days: 600 })));
    const hotel = await linkedHotel('Long');
    const quiet = Array.from({ length: 501 }, (_, days) => line(named('Long'), 'notice', { days }));
    const file = logFile(line(named('Long'), 'alert'), ...quiet);

    expect([(await upload(file)).imported, (await upload(file)).imported]).toEqual([502, 0]);
    expect(await scoresOf('Long')).toMatchObject({ alert: 1, other_lines: 30, days_heard: 30 });
    expect(await overallOf(hotel)).toBeLessThan(100);
    expect(await server.services.db.selectFrom('fortinet_unscored_days').selectAll().execute()).toEqual([]);
  });

  test('outwaits another change that holds the scores', async () => {
    const { scores } = server.services;
    const takeIn = vi
      .fn((work) => scores.takeIn(work))
      .mockRejectedValueOnce(new Refusal(503, 'database_busy'));
    const file = logFile(line(named('Patient'), 'alert'));
    expect(await importLogs({ ...server.services, scores: { ...scores, takeIn } }, [file])).toMatchObject({
      imported: 1,
    });
    expect(await scoresOf('Patient')).toMatchObject({ alert: 1 });
  });

  test('counts an emergency as an alert, and lists it as it is', async () => {
    await upload(logFile(line(named('Urgent'), 'alert').replace('"alert"', '"emergency"')));
    expect(await scoresOf('Urgent')).toMatchObject({ alert: 1, counted: { alert: 1 } });
    expect(await logsOf('Urgent')).toMatchObject([{ level: 'emergency' }]);
  });
});

describe('a firewall', () => {
  test('first known by name keeps its site when its serial is seen, and then goes by the serial', async () => {
    await upload(logFile(line({ name: 'Late' }, 'error')));
    const hotel = await linkedHotel('Late');
    await upload(logFile(line({ serial: 'sn-late' }, 'alert'), line(named('LATE'), 'warning')));
    await upload(
      logFile(line({ name: 'Renamed', serial: 'SN-LATE' }, 'critical'), line({ name: 'Late' }, 'notice')),
    );

    expect(await sitesOf('late')).toMatchObject([{ name: 'Late', link_to: hotel.name }]);
    expect(await scoresOf('Late')).toMatchObject({
      alert: 1,
      critical: 1,
      error: 1,
      warning: 1,
      other_lines: 1,
    });
  });

  test('first known by serial gains its name, and is not confused with a namesake', async () => {
    await upload(logFile(line({ serial: 'SN-1' }, 'error')));
    await upload(logFile(...['SN-1', 'SN-2'].map((serial) => line({ name: 'Twin', serial }, 'alert'))));
    expect((await admin.get('/api/fortinet/scores?search=twin&sort=-error')).scores).toMatchObject([
      { error: 1, alert: 1 },
      { error: 0, alert: 1 },
    ]);
  });

  test('is named by the syslog header when its lines name none, whichever site takes the others', async () => {
    const relayed = (host, level) => `<185>1 - ${host} - - - - ${line({}, level)}`;
    await upload(logFile(relayed('Relayed-A', 'alert'), relayed('Relayed-B', 'error')), 'site=Relayed-C');
    expect((await admin.get('/api/fortinet/scores?search=Relayed')).scores).toMatchObject([
      { site: 'Relayed-A', alert: 1, error: 0 },
      { site: 'Relayed-B', alert: 0, error: 1 },
    ]);
  });

  test('is listed with its serial, and can be deleted with its logs, which rescores its hotel', async () => {
    await upload(logFile(line(named('Meant'), 'notice'), line({}, 'alert')), 'site=Maent');
    const hotel = await linkedHotel('Meant');
    await admin.link('fortinet', 'Maent', hotel.name);
    expect(await sitesOf('sn-meant')).toMatchObject([{ name: 'Meant', external_id: 'SN-MEANT' }]);
    expect(await scoresOf('Meant')).toMatchObject({ serial: 'SN-MEANT' });
    expect(await scoresOf('Maent')).not.toHaveProperty('serial');
    expect(await overallOf(hotel)).toBeLessThan(100);

    const [{ pid }] = await sitesOf('Maent');
    await admin.delete(`/api/fortinet/sites/${pid}`);
    expect([await sitesOf('Maent'), await logsOf('Maent'), await overallOf(hotel)]).toEqual([[], [], 100]);
    expect((await admin.get('/audit?limit=1')).entries).toMatchObject([
      { action: 'site-deleted', subject: 'Maent' },
    ]);

    const { site } = await admin.post('/api/threatspikelabs/sites', { name: 'No firewall' });
    expect(await admin.send('DELETE', `/api/fortinet/sites/${site.pid}`)).toMatchObject({ status: 404 });
  });

  test('whose overlong name is cut through a character is still one site', async () => {
    const name = `${'Lengthy'.padEnd(199, 'y')}🔥`;
    await upload(logFile(line({ name }, 'error')));
    await upload(logFile(line({ name }, 'alert')));
    expect(await sitesOf('Lengthy')).toHaveLength(1);
  });

  test('is scored as of its newest line, which is never later than now', async () => {
    const firewall = named('Timely');
    const arrival = async () => new Date((await sitesOf('Timely'))[0].last_arrival_at);
    await upload(logFile(line(firewall, 'alert', { days: 40 }), line(firewall, 'alert', { days: 70 })));
    const hotel = await linkedHotel('Timely');
    await upload(logFile(line(firewall, 'notice', { days: 69 })));
    expect(await arrival()).toEqual(daysAgo(40));
    // One id in two days heard: the level is 0.2.
    expect(await overallOf(hotel)).toBeCloseTo(90);

    const ahead = logFile(line(firewall, 'notice', { days: -400 }));
    expect(notesOf(await upload(ahead))).toMatchObject({ fortinet_import_ahead: 1 });
    expect(await overallOf(hotel)).toBe(100);
    clock.advance({ days: 1 });
    await upload(ahead);
    expect(await arrival()).toEqual(daysAgo(1));
  });
});

test('old lines expire, but for those behind the held score of a silent firewall', async () => {
  const logged = (name, ...ages) => ages.map((days) => line(named(name), 'error', { days }));
  await upload(logFile(...logged('Aged-active', 181, 179, 1), ...logged('Aged-silent', 300, 210, 200)));
  await server.runJob('expire-old-events');
  expect((await logsOf('Aged')).map(({ date }) => new Date(date))).toEqual([1, 179, 200, 210].map(daysAgo));
  expect(await admin.get('/api/fortinet/logs?search=Aged&limit=1')).toMatchObject({ total: 4 });
});

test('logs are searched by site, filtered, sorted and paged', async () => {
  const levels = ['warning', 'alert', 'error', 'critical'];
  await upload(logFile(...levels.map((level, days) => line(named('Hôtel 100%'), level, { days }))));
  const listed = async (query) => {
    const { logs, total } = await admin.get(`/api/fortinet/logs?search=hotel%20100%25&${query}`);
    return [total, ...logs.map(({ level }) => level)];
  };
  expect(await listed('')).toEqual([4, ...levels]);
  expect(await listed('sort=level&limit=2&offset=1')).toEqual([4, 'critical', 'error']);
  expect(await listed('level=error')).toEqual([1, 'error']);
  for (const sort of ['site', 'name', 'device_name', 'type', '-sub_type', 'date']) {
    expect(await listed(`sort=${sort}&limit=3`)).toHaveLength(4);
  }
  expect(await admin.get('/api/fortinet/scores?search=hotel&limit=1')).toMatchObject({ total: 1 });
});

test("a renamed firewall's lines are sorted under the name that each of them gives", async () => {
  const names = ['Twice-M', 'Twice-Z', 'Twice-A', 'Twice-Z'];
  await upload(logFile(...names.map((name, days) => line({ name, serial: 'SN-Twice' }, 'error', { days }))));
  const devices = async (query) =>
    (await admin.get(`/api/fortinet/logs?search=Twice&${query}`)).logs.map((log) => log.device_name);
  expect(await devices('sort=device_name&limit=2')).toEqual(['Twice-A', 'Twice-M']);
  expect(await devices('sort=-device_name&limit=2&offset=1')).toEqual(['Twice-Z', 'Twice-M']);
  expect(await devices('limit=4')).toEqual(names);
});

test("a search of every column finds a line by its device's former name, its level or its message", async () => {
  const found = async (search, more = '') =>
    (await admin.get(`/api/fortinet/logs?search=${search}&search_in=all${more}`)).logs;
  const { logs } = await admin.get('/api/fortinet/logs');
  const { message } = logs.find(({ level }) => level === 'alert');

  expect(await logsOf(message)).toEqual([]);
  expect(await found(message)).toEqual(logs.filter((log) => log.message.includes(message)));
  expect(await found('avertissement')).toEqual(logs.filter(({ level }) => level === 'warning'));
  expect(await found('avertissement', '&level=error')).toEqual([]);
  expect(await found('Twice-A')).toContainEqual(expect.objectContaining({ device_name: 'Twice-A' }));
});

test('in every order, a page of logs is that part of the whole list', async () => {
  const columns = ['date', 'site', 'level', 'device_name', 'type', 'sub_type'];
  for (const sort of columns.flatMap((column) => [column, `-${column}`])) {
    for (const filter of ['', 'level=error', 'search=e', 'search=r&search_in=all']) {
      const path = `/api/fortinet/logs?sort=${sort}&${filter}`;
      const { logs: whole } = await admin.get(path);
      expect(whole.length).toBeGreaterThan(5);
      expect(await admin.get(`${path}&offset=3&limit=4`)).toMatchObject({
        logs: whole.slice(3, 7),
        total: whole.length,
      });
    }
  }
});

test('syslog by UDP and TCP reaches the score, and what is held survives a restart', async () => {
  const firewall = named('Live');
  await upload(logFile(line(firewall, 'notice')));
  const hotel = await linkedHotel('Live');
  const status = async () => (await admin.get('/api/fortinet/syslog')).listener;
  const { port } = await status();

  const counted = `<187>${line(firewall, 'error')}`;
  const udp = createSocket('udp4');
  udp.send(`<185>${line(firewall, 'alert')}`, port, '127.0.0.1', () => udp.close());
  connect(port, '127.0.0.1').end(`${counted.length} ${counted}${line(firewall, 'notice')}\nnonsense\n`);
  // One id of each on one day: both levels are a third.
  const expected = 100 * (1 - 0.5 / 3) * (1 - 0.3 / 3);
  await vi.waitFor(async () => expect(await overallOf(hotel)).toBeCloseTo(expected), { timeout: 60_000 });
  expect(await status()).toMatchObject({ received: 3, rejected: 1, dropped: 0, is_failing: false });

  connect(port, '127.0.0.1').end(
    logFile(
      line(firewall, 'notice'),
      line({}, 'alert'),
      `<187>1 - Behind-relay - - - - ${line({}, 'error')}`,
    ),
  );
  await vi.waitUntil(async () => (await status()).received === 6, { timeout: 60_000 });
  await server.restart();
  expect(await scoresOf('Live')).toMatchObject({ alert: 1, error: 1, other_lines: 3 });
  expect(await scoresOf('127.0.0.1')).toMatchObject({ alert: 1, error: 0 });
  expect(await scoresOf('Behind-relay')).toMatchObject({ alert: 0, error: 1 });
  expect(await upload(logFile(line(firewall, 'alert')))).toMatchObject({ imported: 0 });
});
