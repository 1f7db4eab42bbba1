import type { Severity } from '../catalogue/index.ts';

/** The days until a finding is due. With null it never is. */
export type DueDays = Record<Severity, number | null>;

export const DEFAULT_DUE_DAYS: DueDays = { urgent: 1, high: 7, medium: 30, low: null };
