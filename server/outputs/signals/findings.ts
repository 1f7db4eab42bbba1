import { noticesOf } from '#server/outputs/notices/notice.ts';
import { isUrgentNow, urgentCounter, type Followed, type Look } from './look.ts';

type ToldFinding = { finding_id: number };

/** A finding that stops being urgent is always told, with how that came about. */
export function followFindings(look: Look, told: ToldFinding[]): Followed<ToldFinding> {
  const { now, alerts, spells } = look;
  const toldIds = new Set(told.map(({ finding_id }) => finding_id));
  const newIds = new Set(alerts.flatMap(({ hotels }) => hotels.flatMap(({ findingIds = [] }) => findingIds)));
  const followed = spells.filter(({ finding: { pid } }) => toldIds.has(pid) || newIds.has(pid));
  const urgentAt = urgentCounter(look);

  const started = followed
    .filter(({ finding }) => newIds.has(finding.pid))
    .map(({ hotel, finding }) => ({ hotel, finding }));
  const ended = followed
    .filter((spell) => !isUrgentNow(spell))
    .map(({ hotel, finding, closed_as }) => ({
      hotel,
      finding,
      outcome: closed_as ?? ('downgraded' as const),
      urgent_left: urgentAt(hotel.pid),
    }))
    // If the list is cut, what was not fixed must be on it.
    .toSorted((one, other) => Number(one.outcome === 'fixed') - Number(other.outcome === 'fixed'));

  return {
    notices: [...noticesOf('finding.recovered', now, ended), ...noticesOf('finding.urgent', now, started)],
    told: followed.filter(isUrgentNow).map(({ finding }) => ({ finding_id: finding.pid })),
  };
}
