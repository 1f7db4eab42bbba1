import { createHash } from 'node:crypto';
import { simplify } from '#server/platform/imports/columns.ts';
import { Failure } from '#server/platform/problems/failure.ts';
import { DAY_MS } from '#server/platform/time/calendar.ts';
import { INCIDENT_TYPES } from './levels.ts';

export const LONGEST_ID = 200;
export const LONGEST_CATEGORY = 200;
export const LONGEST_DATA = 20_000;

/** An incident as a sync or a file reports it. */
export interface Report {
  /** Empty when it has none. */
  id: string;
  category: string;
  occurredAt: Date;
  isFalsePositive: boolean;
  data: string;
}

const TYPES = new Map(INCIDENT_TYPES.map((type) => [simplify(type), type]));

/** `lateral-movement`, "Lateral movement" and `lateralMovement` are one type. Null for an unknown one. */
export const typeOf = (category: string) => TYPES.get(simplify(category)) ?? null;

/** A day's grace allows for a clock or a time zone that runs ahead. */
export function checkNotInFuture(occurredAt: Date, now: Date) {
  if (occurredAt.getTime() - now.getTime() > DAY_MS) {
    throw new Failure('incident_in_future', { date: occurredAt.toISOString().slice(0, 10) });
  }
}

/**
 * Makes the keys that deduplicate one site's incidents across imports. Without an id, the key is the content plus
 * its position among identical rows, so two equal rows stay two incidents.
 */
export function incidentKeys(): (report: Report) => string {
  const seen = new Map<string, number>();
  return ({ id, category, occurredAt, data }) => {
    // A spreadsheet may save 101 as 101.0.
    if (id !== '') return `id:${id.replace(/^(\d+)[.,]0$/, '$1')}`;

    const content = JSON.stringify([simplify(category), occurredAt, data]);
    const digest = createHash('sha256').update(content).digest('base64url');
    const place = (seen.get(digest) ?? 0) + 1;
    seen.set(digest, place);
    return `content:${digest}:${place}`;
  };
}
