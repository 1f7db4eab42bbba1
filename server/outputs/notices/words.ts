import { DateTime } from 'luxon';
import { fallValues, oneLine } from '#contract/alert-words.ts';
import type { WebhookEvent } from '#contract/calls/webhooks.ts';
import { entryOf, type SourceId } from '#contract/catalogue/index.ts';
import type { Translate } from '#contract/explanation-words.ts';
import { besideHotel, wordFinding, type NamedFinding } from '#contract/finding-words.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { wordInstant } from '#server/platform/time/word-instant.ts';
import type { Message } from './message.ts';
import { hotelCount, type Item, type Notice } from './notice.ts';
import { pathOf } from './paths.ts';

export interface Audience {
  /** In the webhook's language, with the names of own sources. */
  t: Translate;
  /** Null when the server does not know its own address. */
  publicUrl: string | null;
  timeZone: string;
}

const LONGEST_NAME = 80;
const LONGEST_TEXT = 160;

/** Each text is cut by itself, so that a long one cannot push the outcome off its line. */
function shortened(text: string, longest = LONGEST_TEXT): string {
  const line = oneLine(text);
  return (line.length > longest ? `${line.slice(0, longest)}…` : line).toWellFormed();
}

const wordDay = (day: Day | null) => (day ? DateTime.fromISO(day).toFormat('dd/MM/yyyy') : undefined);

const whatOf = (t: Translate, { finding, hotel }: { finding: NamedFinding; hotel: Item['hotel'] }) =>
  shortened(wordFinding(t, besideHotel({ ...finding, hotel })));

const urgentLeft = (t: Translate, { urgent_left: count }: { urgent_left: number }) =>
  count > 0 && t('notices.urgentLeft', { count });

interface Wording<Event extends WebhookEvent> {
  tone: Message['tone'];
  /** What follows the hotel's name on an item's line. */
  parts(t: Translate, item: Item<Event>): (string | false)[];
}

const WORDINGS: { [Event in WebhookEvent]: Wording<Event> } = {
  'finding.urgent': {
    tone: 'bad',
    parts: (t, item) => [
      whatOf(t, item),
      item.finding.cap !== null && t('notices.capsAt', { cap: item.finding.cap }),
    ],
  },
  'finding.recovered': {
    tone: 'good',
    parts: (t, item) => [
      whatOf(t, item),
      t(`notices.outcomes.${item.outcome}`, { context: entryOf(item.finding.source).kind }),
      urgentLeft(t, item),
    ],
  },
  'cap.started': { tone: 'bad', parts: (t, { cap }) => [t('notices.cappedAt', { cap })] },
  'cap.lifted': {
    tone: 'good',
    parts: (t, { cap, score, outcome, ...item }) => [
      t('notices.uncapped', { cap, score }),
      t('notices.cause', { outcome: t(`notices.outcomes.${outcome}`) }),
      urgentLeft(t, item),
    ],
  },
  'score.dropped': {
    tone: 'warning',
    parts: (t, move) => [t(move.weight_points ? 'notices.fellReweighed' : 'notices.fell', fallValues(move))],
  },
  'score.recovered': {
    tone: 'good',
    parts: (t, move) => [t(move.weight_points ? 'notices.backReweighed' : 'notices.back', fallValues(move))],
  },
  'source.stale': { tone: 'warning', parts: () => [] },
  'source.recovered': { tone: 'good', parts: () => [] },
  'dispute.opened': {
    tone: 'neutral',
    parts: (t, { dispute, ...item }) => [
      whatOf(t, item),
      t(`notices.asks.${dispute.kind}`, {
        day: wordDay(dispute.expires_on),
        name: shortened(dispute.asked_by, LONGEST_NAME),
      }),
      t('notices.reason', { reason: shortened(dispute.reason) }),
    ],
  },
  'task.overdue': {
    tone: 'warning',
    parts: (t, { task }) => [
      t('notices.assignedTo', { name: shortened(task.assignee_name, LONGEST_NAME) }),
      t('notices.wasDue', { day: wordDay(task.due_on) }),
      t('notices.stillOpen', { count: task.open_findings }),
    ],
  },
  'risk.expiring': {
    tone: 'warning',
    parts: (t, item) => [whatOf(t, item), t('notices.expires', { day: wordDay(item.dispute.expires_on) })],
  },
};

const isFixed = (item: Item) => 'outcome' in item && item.outcome === 'fixed';

const hasUrgentLeft = (item: Item) => 'urgent_left' in item && item.urgent_left > 0;

/** A recovery is shown as good news only if nothing in it calls for a second look. */
const hasCaveat = ({ items, stillStale = [] }: Notice) =>
  stillStale.length > 0 || items.some((item) => ('outcome' in item && !isFixed(item)) || hasUrgentLeft(item));

const sourceOf = ({ items: [first] }: Notice) => (first && 'source' in first ? first.source : undefined);

const wordSource = (t: Translate, source: SourceId | undefined) =>
  source && shortened(t(`sources.${source}`), LONGEST_NAME);

export function wordTitle(t: Translate, notice: Notice): string {
  const { event, items } = notice;
  const source = sourceOf(notice);
  const key = event === 'finding.recovered' && items.every(isFixed) ? 'finding.fixed' : event;
  return t(`notices.titles.${key}`, {
    context: source && entryOf(source).kind,
    count: items.length,
    source: wordSource(t, source),
  });
}

function wordLine<Event extends WebhookEvent>(t: Translate, event: Event, item: Item<Event>) {
  const parts = WORDINGS[event].parts(t, item).filter(Boolean);
  return {
    hotel: shortened(item.hotel.name, LONGEST_NAME),
    text: parts.map((part) => ` · ${part}`).join(''),
  };
}

const linkTo = ({ t, publicUrl }: Audience, path: string) =>
  publicUrl ? { label: t('notices.open'), url: publicUrl + path } : undefined;

/** Past `mostLines`, items are only counted. */
export function wordNotice(notice: Notice, audience: Audience, mostLines: number): Message {
  const { t } = audience;
  const { event, items, stillStale = [] } = notice;
  const lines = items.slice(0, mostLines).map((item) => wordLine(t, event, item));
  const omitted = items.length - lines.length;
  const stillUrgent = hotelCount({ ...notice, items: items.filter(hasUrgentLeft) });
  const notes = [
    omitted > 0 && t('notices.omitted', { count: omitted }),
    omitted > 0 && stillUrgent > 0 && t('notices.stillUrgent', { count: stillUrgent }),
    stillStale.length > 0 && t('notices.stillStale', { count: stillStale.length }),
    t(`notices.advice.${event}`, { count: items.length, defaultValue: '' }),
    // Retried days later, a recovery must not pass for today's news.
    t('notices.asOf', { time: wordInstant(notice.at, audience.timeZone) }),
  ];
  return {
    title: wordTitle(t, notice),
    topic: t(`webhookEvents.${event}`),
    source: wordSource(t, sourceOf(notice)),
    tone: hasCaveat(notice) ? 'neutral' : WORDINGS[event].tone,
    hotel: hotelCount(notice) === 1 ? lines[0]?.hotel : undefined,
    lines,
    notes: notes.filter((note): note is string => Boolean(note)),
    link: linkTo(audience, pathOf(notice)),
  };
}

export function wordTest(audience: Audience): Message {
  const { t } = audience;
  const title = t('notices.test.title');
  return {
    title,
    topic: title,
    tone: 'neutral',
    lines: [],
    notes: [t('notices.test.text')],
    link: linkTo(audience, '/webhooks'),
  };
}
