import { assess, type LoggedKind } from '#server/connectors/fortinet/findings.ts';
import { importLogs } from '#server/connectors/fortinet/import/import-logs.ts';
import { SCORED_LEVELS, type FirewallDay } from '#server/connectors/fortinet/levels.ts';
import { startFortiCloud } from '#server/host/simulators/fortinet/cloud.ts';
import { logLine, messageOf } from '#server/host/simulators/fortinet/log-lines.ts';
import { WINDOW_DAYS } from '#server/scoring/curves.ts';
import { diceFor, roundBy } from '../dice.ts';
import { DEMO_HOTELS, FEATURED, type DemoHotel } from '../hotels.ts';
import { daysBefore, neglectOf, memoize, type Story, type StoryDay } from '../story.ts';
import type { DemoVendor } from './demo-vendor.ts';

const ACCOUNT = { apiUser: 'demo-api-user', password: 'demo-fortinet-password' };
const FELL_SILENT_ON = -5;
const QUIET = { alert: 0, critical: 0, error: 0, warning: 0 };

const firewallOf = ({ number, name, code }: DemoHotel) => ({
  serial: `FGT60FDEMO${String(number).padStart(6, '0')}`,
  name: `FW ${name}`,
  isOnline: code !== FEATURED.stale,
});

const lastHeard = ({ code }: DemoHotel, day: StoryDay) =>
  code === FEATURED.stale ? Math.min(day, FELL_SILENT_ON) : day;

/** The number of distinct log ids at each level, day by day. */
function inventDays(hotel: DemoHotel, story: Story) {
  const dice = diceFor(hotel.code, 'firewall');
  const neglect = neglectOf(hotel, 'network');
  return memoize((day: StoryDay): FirewallDay => {
    const trouble = neglect(day);
    return {
      siteId: hotel.number,
      day: story.dateOf(day),
      alert: roundBy(1.4 * trouble, dice(day, 1)),
      critical: roundBy(1.2 * trouble ** 2, dice(day, 2)),
      error: roundBy(2.5 * trouble, dice(day, 3)),
      warning: roundBy(0.5 + 3 * trouble, dice(day, 4)),
    };
  });
}

/** A day with three log ids at a level has that level's first three kinds, once each. */
function kindsIn(days: FirewallDay[], siteId: number): LoggedKind[] {
  return SCORED_LEVELS.flatMap((level) =>
    Array.from({ length: Math.max(...days.map((counts) => counts[level])) }, (_, kind) => {
      const logged = days.filter((counts) => counts[level] > kind).map(({ day }) => day);
      const { logid: logId, msg: message } = messageOf(level, kind);
      return {
        siteId,
        level,
        logId,
        message,
        lines: logged.length,
        firstDay: logged[0] ?? '',
        lastDay: logged.at(-1) ?? '',
      };
    }),
  );
}

export function demoFortinet(story: Story): DemoVendor {
  const daysOf = memoize((hotel: DemoHotel) => inventDays(hotel, story));

  function linesOn(hotel: DemoHotel, day: StoryDay) {
    const dice = diceFor(hotel.code, 'log times');
    const firewall = firewallOf(hotel);
    const events = SCORED_LEVELS.flatMap((level) =>
      Array.from({ length: daysOf(hotel)(day)[level] }, (_, kind) => ({ level, kind })),
    );
    return [...events, { level: 'notice' as const }].map((event, nth) =>
      logLine({ ...event, firewall, at: story.momentOn(day, dice(day, nth)) }),
    );
  }

  /** Lines for each finished day since the firewall's last line, then a heartbeat. */
  function linesSince(hotel: DemoHotel, arrivedAt: Date | null | undefined, now: Date) {
    const today = story.dayAt(now);
    const last = lastHeard(hotel, today);
    const missed = Math.min(WINDOW_DAYS, arrivedAt ? last - story.dayAt(arrivedAt) : Infinity);
    const at = last === today ? now : story.momentOn(last, 1);
    return [
      ...daysBefore(last, missed).flatMap((day) => linesOn(hotel, day)),
      logLine({ firewall: firewallOf(hotel), at, level: 'notice' }),
    ];
  }

  return {
    source: 'fortinet',
    sites: DEMO_HOTELS.map((hotel) => ({
      externalId: firewallOf(hotel).serial,
      name: firewallOf(hotel).name,
      hotel,
    })),
    lastHeard,

    assessOn(hotel, day, scope) {
      const today = { siteId: hotel.number, day: story.dateOf(day), ...QUIET };
      const firewallDays = [...daysBefore(day, WINDOW_DAYS - 1).map(daysOf(hotel)), today];
      return assess(
        { firewallDays, kinds: kindsIn(firewallDays, scope.sites[0]?.id ?? 0) },
        scope,
        story.calendar,
      );
    },

    simulate: (now) => startFortiCloud({ ...ACCOUNT, firewalls: DEMO_HOTELS.map(firewallOf) }, now),

    async push(services) {
      const sites = await services.db
        .selectFrom('sites')
        .selectAll()
        .where('source', '=', 'fortinet')
        .execute();
      const arrivals = new Map(sites.map((site) => [site.external_id, site.arrived_at]));
      const now = services.clock.now();
      const lines = DEMO_HOTELS.flatMap((hotel) =>
        linesSince(hotel, arrivals.get(firewallOf(hotel).serial), now),
      );
      await importLogs(services, [Buffer.from(lines.join('\n'))]);
    },
  };
}
