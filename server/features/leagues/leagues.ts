import type { Improver, League } from '#contract/calls/leagues.ts';
import { groupBy } from '#contract/group-by.ts';
import { COUNTED } from '#server/engine/records/census.ts';
import { lastRecordedDay } from '#server/engine/records/daily-records.ts';
import type { Needs } from '#server/engine/services.ts';
import { readStoredDays } from '#server/features/explanations/stored-days.ts';
import type { Database } from '#server/platform/database/database.ts';
import { addDays } from '#server/platform/time/calendar.ts';
import { monthOf, periodOf, type Period, type YearOrMonth } from '#server/platform/time/periods.ts';
import { NO_CAP } from '#server/scoring/curves.ts';
import type { Member } from './draw.ts';
import { mostImproved, ownMove } from './improvement.ts';
import { hasLeagues, readMembers, wasPlayedInLeagues } from './members.ts';

type LeagueNeeds = Needs<'cache' | 'clock' | 'calendar'>;

/** From the eve of the month to its last day. A score that is provisional on either, or ends capped, does not compete. */
async function readImprovers(db: Database, { first, last }: Period): Promise<Improver[]> {
  const newest = await lastRecordedDay(db);
  if (newest === null || newest < first) return [];

  const days = await readStoredDays(db, COUNTED, addDays(first, -1), newest < last ? newest : last);
  const earlierOf = new Map(days.earlier.map((stored) => [stored.hotelId, stored]));
  return days.later.flatMap((later) => {
    const earlier = earlierOf.get(later.hotelId);
    if (!earlier || earlier.provisional || later.provisional || later.cap < NO_CAP) return [];
    return [{ pid: later.hotelId, name: later.hotelName, points: ownMove(earlier, later) }];
  });
}

function describe(number: number, members: Member[], improvers: Improver[]): League {
  const ids = new Set(members.map(({ hotelId }) => hotelId));
  const sizes = members.flatMap(({ agents }) => agents ?? []);
  return {
    number,
    hotels: members.length,
    agents: sizes.length > 0 ? { fewest: Math.min(...sizes), most: Math.max(...sizes) } : null,
    most_improved: mostImproved(improvers.filter(({ pid }) => ids.has(pid))),
  };
}

function monthAsked({ clock, calendar }: LeagueNeeds, when?: YearOrMonth) {
  const today = calendar.dayOf(clock.now());
  const month = periodOf(when ?? monthOf(today));
  return { month, isOver: month.last < today };
}

/** By default, of the current month. */
export function membersOf(services: LeagueNeeds, when?: YearOrMonth): Promise<Member[]> {
  const { month, isOver } = monthAsked(services, when);
  return services.cache.get(`league members ${month.first} ${isOver}`, async (db) =>
    readMembers(db, month, await (isOver ? wasPlayedInLeagues(db, month) : hasLeagues(db))),
  );
}

export async function leaguesOf(services: LeagueNeeds, when?: YearOrMonth): Promise<League[]> {
  const { month } = monthAsked(services, when);
  const members = await membersOf(services, when);
  const improvers = await services.cache.get(`improvers ${month.first}`, (db) => readImprovers(db, month));
  return [...groupBy(members, ({ league }) => league)].map(([number, own]) =>
    describe(number, own, improvers),
  );
}
