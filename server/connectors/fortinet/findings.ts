import type { HotelScope } from '#server/engine/assessor.ts';
import { fadeDay, type Assessment, type SourceFinding } from '#server/engine/inspection.ts';
import type { Calendar, Day } from '#server/platform/time/calendar.ts';
import { levelsOf, type FortinetFacts, type ScoredLevel } from './levels.ts';

export interface Kind {
  siteId: number;
  level: ScoredLevel;
  logId: string;
}

/** A kind of message, as logged within the window. */
export interface LoggedKind extends Kind {
  lines: number;
  firstDay: Day;
  lastDay: Day;
  /** The newest, if it was looked for and found. */
  message?: string;
}

export interface StoredFacts extends FortinetFacts {
  kinds: LoggedKind[];
}

/** A finding is one kind of message on one firewall, however often and on however many days it was logged. */
export const findingKey = ({ siteId, level, logId }: Kind) => `${siteId}:${level}:${logId}`;

export function assess(facts: StoredFacts, hotel: HotelScope, calendar: Calendar): Assessment {
  const names = new Map(hotel.sites.map(({ id, name }) => [id, name]));
  const knownDetails = new Map(hotel.openSpells.map(({ key, detail }) => [key, detail]));
  const findings = facts.kinds.map((kind): SourceFinding => {
    const key = findingKey(kind);
    const detail = [kind.message, kind.logId].filter(Boolean).join(' · ');
    return {
      key,
      siteId: kind.siteId,
      criteria: [kind.level],
      subject: names.get(kind.siteId) ?? '',
      detail: kind.message === undefined ? (knownDetails.get(key) ?? detail) : detail,
      count: kind.lines,
      since: kind.firstDay,
      fadesOn: fadeDay(kind.lastDay),
    };
  });
  return { levels: levelsOf(facts, { ...hotel, calendar }), findings, closureOf: () => 'faded' };
}
