// Changes of weights in words, for the screens, the mails and the reports alike.
import type { Difference, WeightNote } from './calls/weight-history.ts';
import { wordCriterion, type Translate } from './explanation-words.ts';

export const WEIGHT_HISTORY_PATH = '/api/weight-history';

function subjectOf(t: Translate, difference: Difference): string | undefined {
  const { source } = difference;
  if ('criterion' in difference) return wordCriterion(t, { source, criterion: difference.criterion });
  if (difference.kind === 'group_renamed') return difference.from;
  if ('category' in difference) return difference.name ?? t(`categories.${source}.${difference.category}`);
  return undefined;
}

/** What was changed, such as "SentinelOne · Disk encryption · Compliance". */
export function wordSetting(t: Translate, difference: Difference): string {
  const { kind, source } = difference;
  const parts = [
    difference.kind === 'source_renamed' ? difference.from : t(`sources.${source}`),
    subjectOf(t, difference),
  ];
  if (kind === 'category_value') parts.push(t(`axes.${difference.axis}`));
  if (kind === 'source_weight') parts.push(t('weightWords.scoringWeight'));
  return parts.filter(Boolean).join(' · ');
}

function wordChange(t: Translate, difference: Difference): string {
  if ('values' in difference) return t(`weightWords.wholeGroup.${difference.kind}`, difference.values);
  if (difference.kind === 'source_removed') return t('weightWords.removed');
  if (!('from' in difference)) return t('weightWords.added', { to: difference.to });
  if (difference.kind === 'group_renamed' || difference.kind === 'source_renamed')
    return t('weightWords.renamed', { to: difference.to });
  if (difference.kind === 'expected')
    return difference.to ? t('weightWords.expected') : t('weightWords.notExpected');
  if (difference.kind === 'group_deducts')
    return difference.to ? t('weightWords.deducts') : t('weightWords.earns');
  return t('weightWords.fromTo', { from: difference.from, to: difference.to });
}

/** Such as "SentinelOne · Scoring weight: from 35 to 40". */
export const wordDifference = (t: Translate, difference: Difference): string =>
  t('weightWords.line', { what: wordSetting(t, difference), how: wordChange(t, difference) });

/** A name, or what stands in for one. */
export const wordAuthor = (t: Translate, { author, origin }: Pick<WeightNote, 'author' | 'origin'>): string =>
  author ??
  (origin === 'installation' || origin === 'update'
    ? t('weightWords.product')
    : t('weightWords.unknownAuthor'));

/** Such as "Avery Sample: “Agreed with our assessor”". */
export function wordWhoAndWhy(t: Translate, note: Pick<WeightNote, 'author' | 'origin' | 'reason'>): string {
  const { reason } = note;
  const author = wordAuthor(t, note);
  return reason
    ? t('weightWords.withReason', { author, reason })
    : t('weightWords.withoutReason', { author });
}
