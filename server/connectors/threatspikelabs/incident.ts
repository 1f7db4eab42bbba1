import { hash } from 'node:crypto';
import { LANGUAGES, type Language } from '#contract/fields.ts';
import { memoize } from '#contract/memoize.ts';
import { simplify } from '#server/platform/imports/columns.ts';
import { Failure } from '#server/platform/problems/failure.ts';
import { DAY_MS } from '#server/platform/time/calendar.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { INCIDENT_TYPES } from './levels.ts';
import type { IncidentValues } from './tables.ts';

export const LONGEST_ID = 200;

/** An incident as a sync or a file reports it. */
export interface Report {
  /** Empty when it has none. */
  id: string;
  category: string;
  occurredAt: Date;
  /** These two are undefined when a file does not say, which keeps what is stored. */
  isFalsePositive: boolean | undefined;
  data: string | undefined;
}

export const wordsFor = (type: string, language: Language) =>
  translator(language)(`criteria.threatSpikeLabs.${type}`);

/** Each type by its id, and by its name on screen and in an export, in any language. */
const TYPES = new Map(
  INCIDENT_TYPES.flatMap((type) =>
    [type, ...LANGUAGES.map((language) => wordsFor(type, language))].map(
      (name) => [simplify(name), type] as const,
    ),
  ),
);

/** A file's many rows have few categories. */
const simplified = memoize(simplify);

/** `lateral-movement`, "Lateral movement" and `lateralMovement` are one type. Null for an unknown one. */
export const typeOf = (category: string) => TYPES.get(simplified(category)) ?? null;

export function typesMatching(search: string): string[] {
  const sought = simplify(search);
  return sought === '' ? [] : [...TYPES].flatMap(([name, type]) => (name.includes(sought) ? type : []));
}

/** The same for every spelling of a category. */
export const kindOf = ({ type, category }: Pick<IncidentValues, 'type' | 'category'>) =>
  type ?? simplified(category);

/** Times are compared to the second, since an export keeps no more. */
export const secondOf = ({ occurred_at }: Pick<IncidentValues, 'occurred_at'>) =>
  Math.floor(occurred_at.getTime() / 1000);

/** A day's grace allows for a clock or a time zone that runs ahead. */
export const isInFuture = (occurredAt: Date, now: Date) => occurredAt.getTime() - now.getTime() > DAY_MS;

export function checkNotInFuture(occurredAt: Date, now: Date) {
  if (isInFuture(occurredAt, now)) {
    throw new Failure('incident_in_future', { date: occurredAt.toISOString().slice(0, 10) });
  }
}

export const hasId = (key: string) => key.startsWith('id:');

/**
 * Makes the keys that deduplicate one site's incidents across imports. Without an id, the key is the content plus
 * its position among identical rows, so two equal rows stay two incidents.
 */
export function incidentKeys(): (report: Report) => string {
  const seen = new Map<string, number>();
  return ({ id, category, occurredAt, data = '' }) => {
    // A spreadsheet may save 101 as 101.0.
    if (id !== '') return `id:${id.replace(/^(\d+)[.,]0$/, '$1')}`;

    const content = JSON.stringify([simplified(category), occurredAt.toISOString(), data]);
    const digest = hash('sha256', content, 'base64url');
    const place = (seen.get(digest) ?? 0) + 1;
    seen.set(digest, place);
    return `content:${digest}:${place}`;
  };
}
