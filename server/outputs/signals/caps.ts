import { noticesOf, type Item, type Outcome } from '#server/outputs/notices/notice.ts';
import { NO_CAP } from '#server/scoring/curves.ts';
import { alertedHotels, urgentCounter, type Followed, type Look } from './look.ts';

export interface ToldCap {
  property_id: number;
  cap: number;
  finding_ids: number[];
}

/** A cap with several causes is told with the least reassuring of their outcomes. */
const OUTCOMES_WORST_FIRST: Outcome[] = [
  'unlinked',
  'downgraded',
  'retired',
  'faded',
  'false_positive',
  'fixed',
];

function outcomeOf({ spells }: Look, { finding_ids }: ToldCap): Outcome | undefined {
  const causes = spells.filter(({ finding }) => finding_ids.includes(finding.pid));
  return OUTCOMES_WORST_FIRST.find((outcome) =>
    causes.some(({ closed_as }) => (closed_as ?? 'downgraded') === outcome),
  );
}

/** A held spell still has its cap, though the score no longer shows it. */
const cappingIds = ({ spells }: Look, hotelId: number) =>
  spells
    .filter(({ hotel, finding, closed_as }) => hotel.pid === hotelId && finding.cap !== null && !closed_as)
    .map(({ finding }) => finding.pid);

/** A cap has lifted when none is left, and its causes were seen to end. One that went out of sight is dropped. */
export function followCaps(look: Look, told: ToldCap[]): Followed<ToldCap> {
  const started = alertedHotels(look, 'cap')
    .map(({ hotel, score, cap }) => ({ hotel, score, cap }))
    .toSorted((one, other) => one.cap - other.cap);
  const followed = new Map(told.map((row) => [row.property_id, row]));
  for (const { hotel, cap } of started)
    followed.set(hotel.pid, { finding_ids: [], ...followed.get(hotel.pid), property_id: hotel.pid, cap });

  const urgentAt = urgentCounter(look);
  const left: ToldCap[] = [];
  const lifted: Item<'cap.lifted'>[] = [];
  for (const [hotelId, row] of followed) {
    const scored = look.hotels.get(hotelId);
    if (!scored) continue;
    const capping = cappingIds(look, hotelId);
    if (scored.cap < NO_CAP || capping.length > 0) {
      left.push({ ...row, finding_ids: [...new Set([...row.finding_ids, ...capping])] });
      continue;
    }
    const outcome = outcomeOf(look, row);
    if (!outcome || outcome === 'unlinked') continue;
    const { hotel, score } = scored;
    lifted.push({ hotel, score, cap: row.cap, outcome, urgent_left: urgentAt(hotelId) });
  }
  return {
    notices: [...noticesOf('cap.lifted', look.now, lifted), ...noticesOf('cap.started', look.now, started)],
    told: left,
  };
}
