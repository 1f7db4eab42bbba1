import type { Figures, Loss, Reason } from './calls/explanations.ts';
import { criteriaOf, type SourceId } from './catalogue/index.ts';

/** i18next's `t`. The screens, the report and the mails all word explanations here, and so alike. */
export interface Translate {
  (key: string): string;
  (key: string, values: Record<string, string | number | undefined>): string;
}

interface Subject {
  source: SourceId;
  criterion: string;
  name?: string;
}

const NO_CAP = 100;
const REQUESTS_PER_RATE = 10_000;

/** Their labels, such as "Not resolved", make sense only under their category's. */
const NAMED_IN_FULL = new Set(['notResolved', 'outOfDate', 'requests']);

export function wordCriterion(t: Translate, { source, criterion, name }: Subject): string {
  if (source === 'manualEntries') return name ?? criterion;
  return NAMED_IN_FULL.has(criterion) ? t(`why.names.${criterion}`) : t(`criteria.${source}.${criterion}`);
}

/** A rate needs no more digits than tell two days apart. */
const shortened = (rate: number) => Number(rate.toPrecision(rate < 1 ? 2 : 3));

/** Which sentence describes a criterion, and the figure that goes in it. */
function readingOf({ source, criterion }: Subject, { count, of, events = 0 }: Figures) {
  const known = criteriaOf(source).find(({ id }) => id === criterion);
  const rate = of === 0 ? 0 : count / of;
  if (!known) return { sentence: count > 0 ? 'switchedOn' : 'switchedOff', count };
  if (known.kind === 'event') return { sentence: 'events', count: events };
  if (known.kind === 'open') return { sentence: 'openThreats', count };
  if (known.kind === 'share') return { sentence: criterion, count: known.isGood ? of - count : count, of };
  return source === 'fortinet'
    ? { sentence: 'logs', count: shortened(rate) }
    : { sentence: 'dnsRate', count: shortened(rate * REQUESTS_PER_RATE) };
}

/** Two criteria that count the good side of a share are worded by their bad side. */
const OPPOSITES: Record<string, string> = { diskEncrypted: 'diskNotEncrypted', upToDate: 'outOfDate' };

function wordState(t: Translate, subject: Subject, figures: Figures): string {
  const { sentence, ...values } = readingOf(subject, figures);
  return t(`why.states.${OPPOSITES[sentence] ?? sentence}`, { ...values, name: wordCriterion(t, subject) });
}

/** Such as "6 of 40 disks are not encrypted". */
export function wordLoss(t: Translate, loss: Loss): string {
  const name = wordCriterion(t, loss);
  if (loss.hotels) return t('why.atHotels', { what: name, count: loss.hotels.length });
  if (loss.figures) return wordState(t, loss, loss.figures);
  return loss.source === 'manualEntries' ? t('why.states.switchedOff', { name }) : name;
}

function wordLevelChange(t: Translate, { kind, figures }: Reason, subject: Subject): string {
  const name = wordCriterion(t, subject);
  if (!figures) return name;

  const { before, after } = figures;
  if (kind === 'toggle') return wordState(t, subject, after);
  if (kind === 'size') return t('why.reasons.size', { name, before: before.of, after: after.of });
  if (kind === 'traffic') return t('why.reasons.traffic', { name });

  const { sentence, count, of } = readingOf(subject, before);
  const { count: newCount } = readingOf(subject, after);
  if (kind === 'ageing' && (sentence === 'events' || count === newCount))
    return t('why.reasons.ageing', { name });
  // Old events may have left as new ones came, and then their number would hide the news.
  if (kind === 'found' && newCount <= count) return t('why.reasons.newer', { name });

  const state = wordState(t, subject, after);
  return of === undefined || of === after.of
    ? t('why.reasons.was', { state, before: count })
    : t('why.reasons.wasShare', { state, before: count, of });
}

function wordOtherChange(t: Translate, { kind, source, name, values }: Reason): string {
  if (source && kind === 'source_added')
    return t('why.reasons.sourceAdded', { name: t(`sources.${source}`) });
  if (source) return t('why.reasons.sourceLost', { name: t(`sources.${source}`) });
  if (kind === 'groups') return t('why.reasons.groups', { name });
  if (kind === 'weights')
    return name ? t('why.reasons.weightsAndGroups', { name }) : t('why.reasons.weights');
  if (kind === 'hotels') return t('why.reasons.hotels', { ...values });
  if (kind === 'bonus') return values ? t('why.reasons.bonus', values) : t('why.reasons.bonuses');
  if (!values) return t('why.reasons.caps');
  return values.after === NO_CAP ? t('why.reasons.capLifted', values) : t('why.reasons.capSet', values);
}

/** The kind of a reason in a word or two, such as "Ageing". */
const wordCause = (t: Translate, { kind }: Reason) => t(`why.causes.${kind}`);

/** Such as "Ageing · SentinelOne". A manual entry's cause names its source already. */
export const wordContext = (t: Translate, reason: Reason) =>
  reason.criterion && reason.kind !== 'toggle'
    ? `${wordCause(t, reason)} · ${t(`sources.${reason.source}`)}`
    : wordCause(t, reason);

/** What takes an explanation's `capped` points. A mean has no cap of its own. */
export function wordCap(t: Translate, cap: number | null): string {
  if (cap === null) return t('why.cappedHotels');
  return cap < NO_CAP ? t('why.reasons.capSet', { after: cap }) : t('why.ceiling');
}

/** Such as "6 of 40 disks are not encrypted (before: 4)". */
export function wordReason(t: Translate, reason: Reason): string {
  const { source, criterion, name, hotels } = reason;
  const what =
    source && criterion
      ? wordLevelChange(t, reason, { source, criterion, name })
      : wordOtherChange(t, reason);
  return hotels ? t('why.atHotels', { what, count: hotels.length }) : what;
}
