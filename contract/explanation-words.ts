import type { Figures, Loss, Reason } from './calls/explanations.ts';
import { entryOf, findCriterion, isManual, type Criterion, type SourceId } from './catalogue/index.ts';

/** i18next's `t`. The screens, the report and the mails share this file, so their explanations match. */
export interface Translate {
  (key: string | string[]): string;
  (key: string | string[], values: Record<string, string | number | undefined>): string;
}

interface Subject {
  source: SourceId;
  criterion: string;
  name?: string;
}

const NO_CAP = 100;

/** `why.names` has a full name for labels, such as "Not resolved", that make no sense without their category. */
export function wordCriterion(t: Translate, { source, criterion, name }: Subject): string {
  if (isManual(source)) return name ?? criterion;
  return t([`why.names.${source}.${criterion}`, `criteria.${source}.${criterion}`]);
}

/** Enough digits to tell two days' rates apart. */
const shortened = (rate: number) => Number(rate.toPrecision(rate < 1 ? 2 : 3));

/** The numbers that a sentence shows, in the criterion's unit. A share is stated as its bad side. */
function amountOf({ unit, isGood }: Criterion, { count, of, events = 0 }: Figures) {
  if (unit.kind === 'event') return { count: events };
  if (unit.kind === 'open') return { count };
  if (unit.kind === 'share') return { count: isGood ? of - count : count, of };
  return { count: of === 0 ? 0 : shortened((count / of) * (unit.per ?? 1)) };
}

function wordState(t: Translate, subject: Subject, figures: Figures): string {
  const { source } = subject;
  const name = wordCriterion(t, subject);
  if (figures.is_expired) return t('why.expired', { name });
  if (isManual(source)) return t(figures.count > 0 ? 'why.switchedOn' : 'why.switchedOff', { name });

  const criterion = findCriterion(source, subject.criterion);
  // A newer server may send a criterion that this app has no unit for.
  if (!criterion) return name;

  const { id, opposite = id, unit } = criterion;
  const values = { ...amountOf(criterion, figures), name };
  return t([`why.shares.${source}.${opposite}`, `units.${unit.id}.state`], values);
}

/** How many hotels are behind a line of the mean. Undefined for any other line. */
export const hotelCountOf = ({ hotels, hotel_count }: Loss | Reason) => hotels?.length ?? hotel_count;

/** Such as "6 of 40 disks are not encrypted". */
export function wordLoss(t: Translate, loss: Loss): string {
  const name = wordCriterion(t, loss);
  const count = hotelCountOf(loss);
  if (count) return t('why.atHotels', { what: name, count });
  if (loss.figures) return wordState(t, loss, loss.figures);
  return isManual(loss.source) ? t('why.switchedOff', { name }) : name;
}

function wordLevelChange(t: Translate, { kind, figures, false_positive }: Reason, subject: Subject): string {
  const name = wordCriterion(t, subject);
  if (kind === 'criterion_added') return t('why.reasons.criterionAdded', { name });
  if (kind === 'expired') return t('why.expired', { name });
  if (false_positive) return t(`why.reasons.falsePositive.${false_positive}`, { name });
  if (!figures) return name;

  const { before, after } = figures;
  const state = wordState(t, subject, after);
  const criterion = findCriterion(subject.source, subject.criterion);
  if (!criterion) return state;

  const { unit } = criterion;
  if (kind === 'size')
    return t(`populations.${unit.population}.changed`, { name, before: before.of, after: after.of });
  if (kind === 'traffic') return t('why.reasons.traffic', { name });

  const { count, of } = amountOf(criterion, before);
  const { count: newCount } = amountOf(criterion, after);
  if (kind === 'ageing' && (unit.kind === 'event' || count === newCount))
    return t('why.reasons.ageing', { name });
  // Old events may have left as new ones came, so the count may not have risen.
  if (kind === 'found' && newCount <= count) return t('why.reasons.newer', { name });

  return of === undefined || of === after.of
    ? t('why.reasons.was', { state, before: count })
    : t('why.reasons.wasShare', { state, before: count, of });
}

function wordOtherChange(t: Translate, { kind, source, category, name, values }: Reason): string {
  if (kind === 'not_applicable') return t('why.reasons.notApplicable', { name });
  if (kind === 'applicable') return t('why.reasons.applicable', { name });
  if (source && category) {
    const what = { name: t(`categories.${source}.${category}`) };
    return kind === 'source_added' ? t('notMeasured.ended', what) : t('notMeasured.began', what);
  }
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
const wordCause = (t: Translate, { kind, false_positive }: Reason) =>
  false_positive ? t('why.causes.falsePositive') : t(`why.causes.${kind}`);

/** Such as "Ageing · SentinelOne". A manual entry's cause names its source already. */
export const wordContext = (t: Translate, reason: Reason) =>
  reason.criterion && reason.kind !== 'toggle'
    ? `${wordCause(t, reason)} · ${t(`sources.${reason.source}`)}`
    : wordCause(t, reason);

/** The label for an explanation's `capped` points. A mean has no cap of its own. */
export function wordCap(t: Translate, cap: number | null): string {
  if (cap === null) return t('why.cappedHotels');
  return cap < NO_CAP ? t('why.reasons.capSet', { after: cap }) : t('why.ceiling');
}

/** Why a source caps a score, such as "Live ransomware". */
export function wordCapCause(t: Translate, source: SourceId | null): string {
  const cause = source && entryOf(source).capCause;
  return cause ? t(`capCauses.${cause}`) : t('why.unknownCapCause');
}

/** Such as "6 of 40 disks are not encrypted (before: 4)". */
export function wordReason(t: Translate, reason: Reason): string {
  const { source, criterion, name } = reason;
  const count = hotelCountOf(reason);
  const what =
    source && criterion
      ? wordLevelChange(t, reason, { source, criterion, name })
      : wordOtherChange(t, reason);
  return count ? t('why.atHotels', { what, count }) : what;
}
