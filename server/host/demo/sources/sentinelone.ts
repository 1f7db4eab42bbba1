import { assess, levelsAfter } from '#server/connectors/sentinelone/findings.ts';
import { startSentinelOne } from '#server/host/simulators/sentinelone/simulator.ts';
import { longId, type SentinelOneWorld } from '#server/host/simulators/sentinelone/world.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import { diceFor, pick } from '../dice.ts';
import { DEMO_HOTELS, FEATURED, UNLINKED_ANNEXES, type DemoHotel } from '../hotels.ts';
import { daysBefore, neglectOf, memoize, type Story, type StoryDay } from '../story.ts';
import type { DemoVendor } from './demo-vendor.ts';
import { computerOf, inventComputers, isScanned, siteIdOf } from './sentinelone-computers.ts';

const TOKEN = 'demo-sentinelone-token';
/** The simulator has no pages, so the links to the console lead to a reserved example domain. */
const CONSOLE = 'https://example.com/';

const THREATS = [
  ['Trojan', 'booking-confirmation.pdf.exe'],
  ['Trojan', 'guest-complaint.docm'],
  ['Malware', 'invoice-overdue.js'],
  ['Downloader', 'browser-update.hta'],
  ['PUA', 'free-pdf-converter.exe'],
  ['Adware', 'coupon-toolbar.msi'],
  ['Hacktool', 'licence-patcher.exe'],
  ['Worm', 'usb-photos.vbs'],
] as const;

/** Per computer and day, at a wholly neglected hotel. */
const THREAT_RATE = 0.0016;
const LONGEST_OPEN_DAYS = 25;
/** Longer than the scoring window, and than any threat but the ransomware stays open. */
const THREAT_DAYS = 45;
const RANSOMWARE_DAY = -3;

function inventThreats(hotel: DemoHotel, story: Story) {
  const dice = diceFor(hotel.code, 'detections');
  const neglect = neglectOf(hotel, 'threats');

  const detectedOn = memoize((day: StoryDay) => {
    const isRansomware = hotel.code === FEATURED.capped && day === RANSOMWARE_DAY;
    if (!isRansomware && dice(day) >= THREAT_RATE * hotel.computers * neglect(day)) return [];
    const [classification, name] = isRansomware
      ? ['Ransomware', 'payroll-update.exe']
      : pick(THREATS, dice(day, 1));
    const daysOpen = isRansomware ? Infinity : Math.floor(LONGEST_OPEN_DAYS * neglect(day) * dice(day, 2));
    const computer = computerOf(hotel, Math.floor(dice(day, 3) * hotel.computers));
    const threat = {
      id: longId(hotel.number * 1e9 + 5e8 + day),
      site: siteIdOf(hotel),
      agentId: computer.id,
      computer: computer.name,
      name,
      classification,
      detectedAt: story.momentOn(day, dice(day, 4)),
      isMitigated: !isRansomware,
      isFalsePositive: !isRansomware && dice(day, 5) < 0.1,
    };
    return [{ threat, resolvedOn: day + daysOpen }];
  });

  // Keep every threat since day 0, or a sync after a long break would miss that one was resolved.
  return (day: StoryDay) =>
    daysBefore(day, THREAT_DAYS + Math.max(0, day))
      .flatMap(detectedOn)
      .map(({ threat, resolvedOn }) => {
        const isResolved = resolvedOn < day;
        return {
          ...threat,
          isResolved,
          updatedAt: isResolved ? story.momentOn(resolvedOn, 1) : threat.detectedAt,
        };
      });
}

export function demoSentinelOne(story: Story): DemoVendor {
  const computersOf = memoize((hotel: DemoHotel) => inventComputers(hotel, story));
  const threatsOf = memoize((hotel: DemoHotel) => inventThreats(hotel, story));
  const factsOn = (hotel: DemoHotel, day: StoryDay) => ({
    ...computersOf(hotel)(day),
    threats: threatsOf(hotel)(day),
  });
  const places = [...DEMO_HOTELS, ...UNLINKED_ANNEXES];

  const worldOn = memoize((day: StoryDay): SentinelOneWorld => {
    const estates = places.map((hotel) => computersOf(hotel)(day));
    return {
      token: TOKEN,
      sites: places.map((hotel) => ({
        id: siteIdOf(hotel),
        name: hotel.name,
        licences: 25 * Math.ceil(hotel.computers / 23),
        isScanningOff: !isScanned(hotel),
      })),
      agents: estates
        .flatMap(({ agents }) => agents)
        .map(({ id, site, name, type, isEncrypted, isUpToDate, hasPendingActions }) => ({
          id,
          siteId: site,
          name,
          type,
          isEncrypted,
          isUpToDate,
          needsReboot: hasPendingActions,
        })),
      applications: estates
        .flatMap(({ applications }) => applications)
        .map(({ name, ...application }) => {
          const space = name.lastIndexOf(' ');
          return { ...application, name: name.slice(0, space), version: name.slice(space + 1) };
        }),
      threats: places.flatMap((hotel) => threatsOf(hotel)(day)),
    };
  });

  return {
    source: 'sentinelOne',
    sites: DEMO_HOTELS.map((hotel) => ({ externalId: siteIdOf(hotel), name: hotel.name, hotel })),

    assessOn: (hotel, day, scope) => assess(factsOn(hotel, day), scope, story.calendar),
    levelsAfterOn: (hotel, day) => levelsAfter(factsOn(hotel, day), story.calendar),

    // A disk's or a version's finding is known by the moment that it began.
    leaveFacts: (trx, hotel) =>
      insertMany(
        trx,
        'sentinelone_agents',
        computersOf(hotel)(-1).agents.map(({ id, site, name, type, ...agent }) => ({
          generation: 0,
          id,
          site,
          name,
          type,
          uuid: id,
          system: agent.system,
          version: agent.version,
          unencrypted_since: agent.unencryptedSince,
          outdated_since: agent.outdatedSince,
          has_pending_actions: agent.hasPendingActions,
          is_scanned: agent.isScanned,
        })),
      ),

    async simulate(now) {
      const simulator = await startSentinelOne(() => worldOn(story.dayAt(now())), now);
      return {
        ...simulator,
        settings: { baseUri: simulator.url, apiKey: TOKEN, externalWebsiteUrl: CONSOLE },
      };
    },
  };
}
