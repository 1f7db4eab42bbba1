import i18next, { t } from 'i18next';
import type { Finding } from '#contract/calls/findings.ts';
import { findCriterion } from '#contract/catalogue/index.ts';
import { isOwn } from '#contract/catalogue/own-sources.ts';
import { briefOf, SEPARATOR, squashed } from '#contract/threatspikelabs/incident-data.ts';
import { formatCount } from './format.ts';
import { currentLanguage } from './language.ts';

/** The usual names of a vendor's fields are translated. The others are its own words. */
export function fieldLabel(name: string) {
  const key = squashed(name);
  const usual = i18next.getResource(currentLanguage(), 'translation', 'incidentFields') as object;
  return Object.hasOwn(usual, key) ? t(`incidentFields.${key}`) : name;
}

function wordField(text: string) {
  const [, name = '', value] = /^([^:]+): (.*)$/s.exec(text) ?? [];
  const label = fieldLabel(name);
  return label === name ? text : t('threatSpikePages.field', { name: label, value });
}

/** A finding's detail, with the fields that it lists in the reader's language. An old dispute holds a raw record. */
export const wordDetail = (detail: string) =>
  briefOf(detail).summary.split(SEPARATOR).map(wordField).join(SEPARATOR);

type Detailed = Pick<Finding, 'source' | 'criterion' | 'detail'> & Partial<Pick<Finding, 'count'>>;

type Counted = Pick<Finding, 'source' | 'count'>;

/** How many faults it stands for, if its check keeps counts only. */
export const tallyOf = ({ source, count }: Counted) => (isOwn(source) ? count : null);

/** How often it happened, which is not what an own source counts. */
export const timesOf = ({ source, count }: Counted) => (isOwn(source) ? null : count);

/** Any finding's detail in words. An own source's is its tool's text, or numbers such as "12 / 40". */
export function detailOf({ source, criterion, detail, count }: Detailed): string {
  if (!isOwn(source)) return wordDetail(detail);
  const unit = findCriterion(source, criterion)?.unit;
  if (!count || !unit) return detail;
  const of = Number(detail.split('/').at(-1));
  return t(`units.${unit.id}.extent`, { count, number: formatCount(count), of: formatCount(of) });
}
