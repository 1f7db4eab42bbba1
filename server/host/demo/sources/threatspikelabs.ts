import { assess } from '#server/connectors/threatspikelabs/findings.ts';
import { saveSiteKey } from '#server/connectors/threatspikelabs/site-keys.ts';
import { externalIdOf, selectSites } from '#server/connectors/threatspikelabs/sites.ts';
import {
  SIMULATED_MAPPING,
  startThreatSpikeSimulator,
} from '#server/host/simulators/threatspikelabs/simulator.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import { WINDOW_DAYS } from '#server/scoring/curves.ts';
import { diceFor, pick } from '../dice.ts';
import { DEMO_HOTELS, type DemoHotel } from '../hotels.ts';
import { daysBefore, HISTORY_DAYS, neglectOf, memoize, type Story, type StoryDay } from '../story.ts';
import type { DemoVendor } from './demo-vendor.ts';

/** None of them caps a score, so that only the hotel with ransomware is capped. */
const INCIDENTS = [
  ['phishingAttackDetected', 'Password typed into a copy of the booking portal'],
  ['phishingAttackDetected', 'Link opened in a false guest complaint'],
  ['malwareDownload', 'Infected attachment saved at the front desk'],
  ['inappropriateWebBrowsing', 'Streaming site opened on a till'],
  ['potentiallyUnwantedProgram', 'Browser toolbar installed in the back office'],
  ['passwordFileDetected', 'passwords.xlsx found on a shared drive'],
  ['usbDataLeakage', 'Guest list copied to a USB stick'],
  ['largeUpload', '4 GB sent to a personal cloud drive'],
  ['sensitivePrint', 'Card authorisation forms printed'],
  ['portScanDetected', 'Port scan from a meeting room socket'],
  ['unauthorizedDevice', 'Unknown laptop on the staff network'],
  ['privilegedUserAccountIssues', 'Administrator account used for daily work'],
  ['vulnerableApplications', 'Unsupported browser on a reception computer'],
] as const;

/** Per computer and day, at a wholly neglected hotel. */
const INCIDENT_RATE = 0.004;

/** Far above the ids that the database gives. */
const FIRST_ID = 1e8;

const keyOf = (externalId: string) => `demo-key-${encodeURIComponent(externalId)}`;

function inventIncidents(hotel: DemoHotel, story: Story) {
  const dice = diceFor(hotel.code, 'incidents');
  const neglect = neglectOf(hotel, 'conduct');
  const occurredOn = memoize((day: StoryDay) => {
    if (dice(day) >= INCIDENT_RATE * hotel.computers * neglect(day)) return [];
    const [type, summary] = pick(INCIDENTS, dice(day, 1));
    const id = String(FIRST_ID + 1000 * (day + HISTORY_DAYS + WINDOW_DAYS) + hotel.number);
    const occurredAt = story.momentOn(day, dice(day, 2));
    return [
      {
        id,
        type,
        category: type,
        summary,
        data: JSON.stringify({ summary }),
        occurredAt,
        isFalsePositive: dice(day, 3) < 0.12,
      },
    ];
  });
  return (day: StoryDay) => daysBefore(day, WINDOW_DAYS).flatMap(occurredOn);
}

export function demoThreatSpike(story: Story): DemoVendor {
  const incidentsOf = memoize((hotel: DemoHotel) => inventIncidents(hotel, story));
  const sites = DEMO_HOTELS.map((hotel) => ({
    externalId: externalIdOf(hotel.name),
    name: hotel.name,
    hotel,
  }));
  const sitesOn = memoize((day: StoryDay) =>
    sites.map(({ externalId, hotel }) => ({ key: keyOf(externalId), incidents: incidentsOf(hotel)(day) })),
  );

  return {
    source: 'threatSpikeLabs',
    sites,

    assessOn(hotel, day, scope) {
      const oldest = story.calendar.startOf(story.dateOf(day - WINDOW_DAYS + 1));
      const incidents = incidentsOf(hotel)(day)
        .filter(({ occurredAt }) => occurredAt >= oldest)
        .map((incident) => ({ ...incident, siteId: scope.sites[0]?.id ?? 0 }));
      return assess({ incidents, others: [] }, scope, story.calendar);
    },

    // An incident's finding is known by the id of its row.
    leaveFacts: (trx, hotel, [site]) =>
      insertMany(
        trx,
        'incidents',
        incidentsOf(hotel)(-1).map(({ id, type, category, data, ...incident }) => ({
          id: Number(id),
          site_id: site?.id ?? 0,
          key: `id:${id}`,
          type,
          category,
          data,
          occurred_at: incident.occurredAt,
          is_false_positive: incident.isFalsePositive,
        })),
      ),

    async simulate(now) {
      const simulator = await startThreatSpikeSimulator({
        get sites() {
          return sitesOn(story.dayAt(now()));
        },
      });
      return { ...simulator, settings: { apiUrl: simulator.url, ...SIMULATED_MAPPING } };
    },

    async enterKeys(services) {
      const invented = new Set(sites.map(({ externalId }) => externalId));
      for (const { id, external_id } of await selectSites(services.db).execute()) {
        if (invented.has(external_id)) await saveSiteKey(services, id, keyOf(external_id));
      }
    },
  };
}
