import { assess } from '#server/connectors/dnsfilter/findings.ts';
import {
  THREAT_CATEGORIES,
  type ThreatCategory,
  type TrafficDay,
} from '#server/connectors/dnsfilter/levels.ts';
import { startDnsFilterSimulator } from '#server/host/simulators/dnsfilter/simulator.ts';
import type { Network, SecurityCategory, Traffic } from '#server/host/simulators/dnsfilter/world.ts';
import { sum, WINDOW_DAYS } from '#server/scoring/curves.ts';
import { diceFor, roundBy } from '../dice.ts';
import { DEMO_HOTELS, GUEST_NETWORK, FEATURED, UNLINKED_ANNEXES, type DemoHotel } from '../hotels.ts';
import { daysBefore, neglectOf, memoize, type Story, type StoryDay } from '../story.ts';
import type { DemoVendor } from './demo-vendor.ts';

const API_KEY = 'demo-dnsfilter-key';
const ORGANIZATION = { id: 1, name: 'Example Hotels' };
const REQUESTS_PER_COMPUTER = 1400;
/** Each day with requests of a kind is a finding, and nine a day at each hotel would bury the others. */
const BURST_EVERY_DAYS = 10;

const CATEGORY_NAMES: Record<ThreatCategory, SecurityCategory> = {
  phishing: 'Phishing',
  proxy: 'Proxy & Filter Avoidance',
  botnet: 'Botnet',
  cryptomining: 'Cryptomining',
  malware: 'Malware',
  domain: 'New Domains',
  translation: 'Translation Sites',
};

function inventTraffic(hotel: DemoHotel, story: Story) {
  const dice = diceFor(hotel.code, 'traffic');
  const neglect = neglectOf(hotel, 'browsing');
  return memoize((day: StoryDay): TrafficDay => {
    const requests = Math.round(hotel.computers * REQUESTS_PER_COMPUTER * (0.75 + 0.5 * dice(day)));
    const trouble = neglect(day);
    const per10000 = (rate: number, nth: number) =>
      roundBy(((requests * Math.max(0, rate)) / 10_000) * 2 * dice(day, nth), dice(day, -nth));
    const inBursts = (rate: number, nth: number) =>
      (day + Math.floor(dice(nth, 0) * BURST_EVERY_DAYS)) % BURST_EVERY_DAYS === 0
        ? per10000(BURST_EVERY_DAYS * rate, nth)
        : 0;
    const threats = {
      phishing: inBursts(4 * trouble, 1),
      proxy: inBursts(3 * trouble, 2),
      botnet: hotel.code === FEATURED.botnet && day === -1 ? 38 : inBursts(3 * (trouble - 0.45), 3),
      cryptomining: inBursts(2 * (trouble - 0.3), 4),
      malware: inBursts(2 * (trouble - 0.1), 5),
      domain: inBursts(1 + 5 * trouble, 6),
      translation: inBursts(1.5, 7),
    };
    const policy = per10000(150 + 400 * trouble, 8);
    const blocked = policy + sum(Object.values(threats));
    return { siteId: hotel.number, day: story.dateOf(day), requests, blocked, policy, ...threats };
  });
}

const inVendorForm = (counts: TrafficDay): Traffic => ({
  requests: counts.requests,
  blockedByPolicy: counts.policy,
  blockedThreats: counts.blocked - counts.policy,
  threats: Object.fromEntries(
    THREAT_CATEGORIES.map((category) => [CATEGORY_NAMES[category], counts[category]]),
  ),
});

export function demoDnsFilter(story: Story): DemoVendor {
  const trafficOf = memoize((hotel: DemoHotel) => inventTraffic(hotel, story));
  const windowBefore = (hotel: DemoHotel, day: StoryDay) =>
    daysBefore(day, WINDOW_DAYS).map(trafficOf(hotel));

  const networksOn = memoize((day: StoryDay): Network[] =>
    [...DEMO_HOTELS, ...UNLINKED_ANNEXES, GUEST_NETWORK].map((place) => ({
      id: place.number,
      name: place.name,
      organizationId: ORGANIZATION.id,
      traffic: Object.fromEntries(
        windowBefore(place, day).map((counts) => [counts.day, inVendorForm(counts)]),
      ),
    })),
  );
  const siteOf = ({ number, name }: DemoHotel) => ({ externalId: String(number), name });
  const guestsHotel = DEMO_HOTELS.find(({ code }) => code === FEATURED.withGuestNetwork);

  return {
    source: 'dnsFilter',
    sites: [
      ...DEMO_HOTELS.map((hotel) => ({ ...siteOf(hotel), hotel })),
      { ...siteOf(GUEST_NETWORK), hotel: guestsHotel, isGuest: true },
    ],

    assessOn(hotel, day, scope) {
      const traffic = windowBefore(hotel, day)
        .slice(1)
        .map((counts) => ({ ...counts, siteId: scope.sites[0]?.id ?? 0 }));
      return assess({ traffic, firstTrafficDay: story.dateOf(day - WINDOW_DAYS) }, scope, story.calendar);
    },

    async simulate(now) {
      const simulator = await startDnsFilterSimulator({
        apiKey: API_KEY,
        organizations: [ORGANIZATION],
        get networks() {
          return networksOn(story.dayAt(now()));
        },
      });
      return { ...simulator, settings: { apiUrl: simulator.url, apiKey: API_KEY } };
    },
  };
}
