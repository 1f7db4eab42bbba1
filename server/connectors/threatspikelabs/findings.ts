import { briefOf } from '#contract/threatspikelabs/incident-data.ts';
import type { HotelScope } from '#server/engine/assessor.ts';
import { fadeDay, hasFaded, type Assessment, type SourceFinding } from '#server/engine/inspection.ts';
import { storable } from '#server/platform/database/sql.ts';
import { addDays, type Calendar } from '#server/platform/time/calendar.ts';
import type { StoredFacts } from './facts.ts';
import { CAP_DAYS, CAPS, criterionOf, levelsOf } from './levels.ts';

const LONGEST_TEXT = 300;
const cut = (text: string) => storable(text.slice(0, LONGEST_TEXT));

/** An incident cannot be fixed, only fade. Its key is its id, which is stable across syncs and imports. */
export function assess(facts: StoredFacts, hotel: HotelScope, calendar: Calendar): Assessment {
  const names = new Map(hotel.sites.map(({ id, name }) => [id, name]));
  const lastDay = calendar.dayOf(hotel.asOf);
  const incidents = facts.incidents.filter(({ isFalsePositive }) => !isFalsePositive);
  const findings = incidents.map((incident): SourceFinding => {
    const criterion = criterionOf(incident);
    const day = calendar.dayOf(incident.occurredAt);
    const value = CAPS[criterion];
    const liftsOn = addDays(day, CAP_DAYS);
    const { machine, summary } = briefOf(incident.data);
    return {
      key: incident.id,
      siteId: incident.siteId,
      criteria: [criterion],
      subject: cut(machine ?? names.get(incident.siteId) ?? ''),
      detail: cut(summary),
      since: day,
      fadesOn: fadeDay(day),
      ...(value !== undefined && liftsOn > lastDay && { cap: { value, liftsOn } }),
    };
  });

  const siteOf = new Map(facts.others.map(({ id, siteId }) => [id, siteId]));
  return {
    levels: levelsOf(facts, { ...hotel, calendar }),
    findings,
    closureOf(spell) {
      if (hasFaded(spell, lastDay)) return 'faded';
      const siteId = siteOf.get(spell.key);
      // To delete an incident is to say that it did not happen.
      if (siteId === undefined) return 'false_positive';
      return names.has(siteId) ? 'faded' : 'unlinked';
    },
  };
}
