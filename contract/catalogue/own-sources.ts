// An own source's ids say all that scoring needs to know of it, so past days outlive its edits and its deletion.
import type { Criterion, OwnSourceId, Source, Unit } from './types.ts';

export const CHECK_KINDS = ['share', 'open'] as const;
export type CheckKind = (typeof CHECK_KINDS)[number];

const UNITS: Record<CheckKind, Unit> = {
  share: { id: 'subjects', kind: 'share', population: 'subjects', progress: 'subjects' },
  open: { id: 'openItems', kind: 'open', population: 'machines', progress: 'open_items' },
};

const MINUTES_TO_FIX = 15;

export const ownSourceId = (pid: number): OwnSourceId => `custom:${pid}`;
export const isOwn = (source: string): source is OwnSourceId => /^custom:\d+$/.test(source);
export const pidOfOwn = (source: OwnSourceId) => Number(source.split(':')[1]);

/** A check's category id in the scoring model, which is also the id of its one criterion. */
export const checkId = ({ kind, pid }: { kind: CheckKind; pid: number }) => `${kind}-${pid}`;

export function checkCriterion(id: string): Criterion | undefined {
  const kind = CHECK_KINDS.find((each) => id.startsWith(`${each}-`));
  return kind && { id, weight: -1, unit: UNITS[kind], minutes: MINUTES_TO_FIX, questValue: id };
}

/** What all own sources have in common. Their checks are in the scoring model, and in `catalogueWith`. */
export const ownSourceEntry = (source: OwnSourceId): Source => ({
  kind: 'own',
  slug: `custom-${pidOfOwn(source)}`,
  questApi: source,
  hasFlatQuests: true,
  listsCategoryScores: false,
  figures: [],
  capCause: null,
  scoringWeight: 0,
  categories: [],
});
