// What a webhook is told, before it is worded. The items go into the signed JSON as they are, so their fields are public.
import type { DisputeKind } from '#contract/calls/disputes.ts';
import type { Closure, Spell } from '#contract/calls/findings.ts';
import type { WebhookEvent } from '#contract/calls/webhooks.ts';
import type { SourceId } from '#contract/catalogue/index.ts';
import type { NamedFinding } from '#contract/finding-words.ts';
import type { Day } from '#server/platform/time/calendar.ts';

/** Why a finding is no longer urgent, or no longer caps a score. One that is `downgraded` is still open. */
export type Outcome = Closure | 'downgraded';

export type NoticedFinding = NamedFinding & Pick<Spell, 'pid' | 'machine' | 'cap'>;

interface NoticedDispute {
  dispute: { pid: number; kind: DisputeKind; reason: string; asked_by: string; expires_on: Day | null };
  finding: NamedFinding;
}

interface Move {
  score: number;
  before: number;
  /** The part of `score` less `before` that came from edits of weights, if any. */
  weight_points?: number;
}

interface Details {
  'finding.urgent': { finding: NoticedFinding };
  'finding.recovered': { finding: NoticedFinding; outcome: Outcome; urgent_left: number };
  'cap.started': { score: number; cap: number };
  'cap.lifted': { score: number; cap: number; outcome: Outcome; urgent_left: number };
  'score.dropped': Move;
  'score.recovered': Move;
  'source.stale': { source: SourceId; last_data_at: string };
  'source.recovered': { source: SourceId; last_data_at: string };
  'dispute.opened': NoticedDispute;
  'task.overdue': { task: { pid: number; assignee_name: string; due_on: Day; open_findings: number } };
  'risk.expiring': NoticedDispute;
}

export type Item<Event extends WebhookEvent = WebhookEvent> = Details[Event] & Pick<Spell, 'hotel'>;

export interface Notice<Event extends WebhookEvent = WebhookEvent> {
  event: Event;
  /** ISO 8601. */
  at: string;
  /** The worst first, and at least one. */
  items: Item<Event>[];
  /** With a source's recovery: the hotels where it is still stale. */
  stillStale?: number[];
}

export const hotelCount = ({ items }: Notice) => new Set(items.map(({ hotel }) => hotel.pid)).size;

/** No notice if there is nothing to tell. */
export const noticesOf = <Event extends WebhookEvent>(
  event: Event,
  now: Date,
  items: Item<Event>[],
): Notice<Event>[] => (items.length > 0 ? [{ event, at: now.toISOString(), items }] : []);

/** The part of a notice that is about these hotels, if any is. */
export function narrow(notice: Notice, hotelPids: Iterable<number>): Notice | undefined {
  const kept = new Set(hotelPids);
  const items = notice.items.filter(({ hotel }) => kept.has(hotel.pid));
  if (items.length === 0) return undefined;
  return { ...notice, items, stillStale: notice.stillStale?.filter((pid) => kept.has(pid)) };
}
