import type { RiskLevel } from '#contract/calls/sentinelone.ts';
import { longId, systemOf, versionOf } from '#server/host/simulators/sentinelone/world.ts';
import { CAMPAIGN, leftByCampaign } from '../campaign.ts';
import { diceFor } from '../dice.ts';
import { FEATURED, type DemoHotel } from '../hotels.ts';
import { HISTORY_DAYS, memoize, neglectOf, type Story, type StoryDay } from '../story.ts';

const DESKS = ['FRONT', 'OFFICE', 'FRONT', 'POS', 'SALES', 'KITCHEN', 'SPA', 'EVENTS', 'POS', 'SRV'] as const;

/** `share` is of the computers, at a wholly neglected hotel. */
const APPLICATIONS: { name: string; riskLevel: RiskLevel; share: number }[] = [
  { name: 'Example Remote Desk 4.1', riskLevel: 'critical', share: 0.22 },
  { name: 'Example Key Card Encoder 2.7', riskLevel: 'critical', share: 0.08 },
  { name: CAMPAIGN.application, riskLevel: 'high', share: 0.45 },
  { name: 'Example Zip 16.2', riskLevel: 'medium', share: 0.5 },
  { name: 'Example Media Player 3.0', riskLevel: 'low', share: 0.3 },
];

export const siteIdOf = (hotel: DemoHotel) => longId(hotel.number);
export const isScanned = (hotel: DemoHotel) => hotel.code !== FEATURED.unscanned;

export function computerOf(hotel: DemoHotel, index: number) {
  const desk = DESKS[index % DESKS.length];
  return {
    id: longId(hotel.number * 1000 + index),
    name: `${hotel.code}-${desk}-${String(index + 1).padStart(3, '0')}`,
    type: desk === 'SRV' ? 'server' : desk === 'SALES' ? 'laptop' : 'desktop',
  } as const;
}

export function inventComputers(hotel: DemoHotel, story: Story) {
  const dice = diceFor(hotel.code, 'computers');
  const computers = Array.from({ length: hotel.computers }, (_, index) => computerOf(hotel, index));

  /**
   * Which computers have one fault on a day, by id, and since when. Each has a fixed threshold for it, so faults
   * come and go one machine at a time.
   */
  function inventFault(nth: number, shareOn: (day: StoryDay) => number) {
    const thresholds = computers.map(({ id }, index) => ({ id, threshold: dice(index, nth) }));
    const faultyOn = memoize((day: StoryDay): Map<string, Date> => {
      const before = day > -HISTORY_DAYS ? faultyOn(day - 1) : new Map<string, Date>();
      const share = shareOn(day);
      const faulty = thresholds.filter(({ threshold }) => threshold < share);
      if (faulty.length === before.size) return before;
      return new Map(faulty.map(({ id }) => [id, before.get(id) ?? story.momentOn(day, 0)]));
    });
    return faultyOn;
  }

  const [disks, versions] = [neglectOf(hotel, 'disks'), neglectOf(hotel, 'versions')];
  const patches = neglectOf(hotel, 'patches');
  const unencryptedOn = inventFault(-1, (day) => 0.6 * disks(day));
  const outdatedOn = inventFault(-2, (day) => 0.5 * versions(day));
  const awaitingRebootOn = inventFault(-2, (day) => 0.25 * versions(day));
  const applications = (isScanned(hotel) ? APPLICATIONS : []).map(({ name, riskLevel, share }, nth) => ({
    name,
    riskLevel,
    installedOn: inventFault(nth, (day) => share * patches(day) * leftByCampaign(hotel, name, day)),
  }));
  const site = siteIdOf(hotel);

  return (day: StoryDay) => {
    const [unencrypted, outdated, awaitingReboot] = [
      unencryptedOn(day),
      outdatedOn(day),
      awaitingRebootOn(day),
    ];
    return {
      agents: computers.map(({ id, name, type }) => ({
        id,
        site,
        name,
        type,
        system: systemOf({ type }),
        version: versionOf({ isUpToDate: !outdated.has(id) }),
        unencryptedSince: unencrypted.get(id) ?? null,
        outdatedSince: outdated.get(id) ?? null,
        isEncrypted: !unencrypted.has(id),
        isUpToDate: !outdated.has(id),
        hasPendingActions: awaitingReboot.has(id),
        isScanned: isScanned(hotel),
        lastActiveAt: null,
      })),
      applications: applications.flatMap(({ name, riskLevel, installedOn }) =>
        [...installedOn(day)].map(([agentId, detectedAt]) => ({ agentId, name, riskLevel, detectedAt })),
      ),
    };
  };
}
