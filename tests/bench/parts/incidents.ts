import { MOST_TABLE_ROWS } from '#contract/calls/imports.ts';
import { CAPS, INCIDENT_TYPES } from '#server/connectors/threatspikelabs/levels.ts';
import {
  SIMULATED_MAPPING,
  startThreatSpikeSimulator,
} from '#server/host/simulators/threatspikelabs/simulator.ts';
import { DAY_MS } from '#server/platform/time/calendar.ts';
import { heading, show, timed } from '../figures.ts';
import { EVENT_DAYS, GROUPS, nameOf } from '../groups.ts';
import { withExtraSites } from '../extra-sites.ts';
import type { Stage } from '../stage.ts';
import { showWait, whileCalling } from '../waits.ts';

const IMPORT = '/api/threatspikelabs/import';
const SETTINGS = '/api/threatspikelabs/configuration/general';
const HOTELS = GROUPS.usual.hotels;
/** The simulator gives ten a page, so more would mostly measure that. */
const SYNCED_INCIDENTS = 20_000;

const GRAVE_TYPES = Object.keys(CAPS);
const USUAL_TYPES = INCIDENT_TYPES.filter((type) => !GRAVE_TYPES.includes(type));

const siteOf = (hotel: number) => `Sensor at ${nameOf(hotel)}`;

/** A group's history, newest first. The busiest hotel has four times the quietest's, and one in 5,000 is grave. */
const inventIncidents = (count: number) =>
  Array.from({ length: count }, (_, nth) => {
    const place = (nth * Math.SQRT2) % 1;
    const types = nth % 5000 === 0 ? GRAVE_TYPES : USUAL_TYPES;
    return {
      id: `INC-${nth}`,
      hotel: 1 + Math.floor((HOTELS * (2 * place + 3 * place ** 2)) / 5),
      category: types[nth % types.length],
      occurredAt: new Date(Date.now() - (nth * EVENT_DAYS * DAY_MS) / count),
      isFalsePositive: nth % 19 === 1,
      summary: `Seen on PC-${nth % 60}${nth % 7 === 0 ? ', at the front desk,' : ''} in session ${nth}`,
    };
  });

/** With local times and no ids, which cost the most to read and to recognise. */
function incidentFile() {
  const rows = inventIncidents(MOST_TABLE_ROWS).map(
    ({ hotel, category, occurredAt, isFalsePositive, summary }) => {
      const date = occurredAt.toISOString().slice(0, 19).replace('T', ' ');
      return [
        siteOf(hotel),
        category,
        date,
        isFalsePositive,
        summary.includes(',') ? `"${summary}"` : summary,
      ].join();
    },
  );
  return Buffer.from(['site,category,date,false_positive,data', ...rows].join('\r\n'));
}

/** The least that an import can cost: its times have offsets, and its site is no hotel's, so no finding opens. */
async function measureUnlinkedImport({ admin, group }: Stage) {
  const site = 'Imported Inn';
  const rows = inventIncidents(MOST_TABLE_ROWS).map(({ occurredAt }, nth) =>
    [site, 'password-file-detected', occurredAt.toISOString(), `Seen on computer ${nth}`].join(),
  );
  const file = Buffer.from(['site,category,date,data', ...rows].join('\n'));
  const atMost = group.targets.incidentImport;
  show('As many at one unlinked site', await timed(() => admin.post(IMPORT, file)), 'ms', { atMost });

  const { sites } = await admin.get(`/api/sites?type=threatSpikeLabs&search=${site}`);
  await admin.delete(`/api/threatspikelabs/sites/${sites[0].pid}`);
}

async function withSensors(stage: Stage, work: () => Promise<void>, keyOf?: (hotel: number) => string) {
  const add = async () => {
    for (let hotel = 1; hotel <= HOTELS; hotel++)
      await stage.admin.post('/api/threatspikelabs/sites', { name: siteOf(hotel), api_key: keyOf?.(hotel) });
  };
  await withExtraSites(stage, { source: 'threatSpikeLabs', hotels: HOTELS, siteOf, add }, work);
}

export async function measureImport(stage: Stage) {
  const { admin, group } = stage;
  heading(
    `Importing ${MOST_TABLE_ROWS.toLocaleString('en')} incidents, of ${HOTELS} hotels over ${EVENT_DAYS} days`,
  );
  const file = incidentFile();

  async function send(query: string, unchanged: number) {
    const answer = await admin.post(IMPORT + query, file);
    if (answer.imported !== MOST_TABLE_ROWS || answer.unchanged !== unchanged)
      throw new Error(`${answer.imported} rows were imported, and ${answer.unchanged} unchanged`);
  }
  const atMost = group.targets.incidentImport;
  const steps = [
    { name: 'A dry run', run: () => send('?dry_run=true', 0) },
    { name: 'The import', run: () => send('', 0), atMost },
    { name: 'The same file again', run: () => send('', MOST_TABLE_ROWS), atMost },
  ];

  // Twice, since calls with no pause take a core from the import.
  await withSensors(stage, async () => {
    for (const step of steps) show(step.name, await timed(step.run), 'ms', step);
  });
  await withSensors(stage, async () => {
    for (const { name, run } of steps) showWait(stage, name, (await whileCalling(stage, run)).longestWait);
  });
  await measureUnlinkedImport(stage);
}

export async function measureIncidentSync(stage: Stage) {
  const { admin } = stage;
  heading(`Syncing ${SYNCED_INCIDENTS.toLocaleString('en')} incidents`);
  const incidents = inventIncidents(SYNCED_INCIDENTS);
  const keyOf = (hotel: number) => `key-of-hotel-${hotel}`;
  const sites = Array.from({ length: HOTELS }, (_, nth) => ({
    key: keyOf(nth + 1),
    incidents: incidents.filter(({ hotel }) => hotel === nth + 1),
  }));

  async function measure(name: string) {
    const { ms, longestWait } = await whileCalling(stage, async () => {
      const { last_error, warning_count } = await admin.sync('threatspikelabs');
      if (last_error || warning_count)
        throw new Error(`The sync failed: ${last_error ?? 'it gave warnings'}`);
    });
    show(name, ms, 'ms');
    showWait(stage, name, longestWait);
  }
  const vendor = await startThreatSpikeSimulator({ sites });
  try {
    await admin.patch(SETTINGS, { apiUrl: vendor.url, ...SIMULATED_MAPPING });
    await withSensors(stage, () => measure('The first sync').then(() => measure('The next')), keyOf);
  } finally {
    await admin.patch(SETTINGS, { apiUrl: '' });
    await vendor.stop();
  }
}
