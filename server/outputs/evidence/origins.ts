import type { Signal, SourceId } from '#contract/catalogue/index.ts';
import { originOf, REQUIREMENT_OF_SOURCE, type RequirementId } from '#contract/requirements.ts';
import type { PastSource } from './past-sources.ts';

/** The part of a source that supports one requirement. */
export interface Origin extends Omit<ReturnType<typeof originOf>, 'source'> {
  id: RequirementId;
  source: SourceId;
  /** No other origin has it. */
  key: string;
  /** An own source's. Each is evidence by itself, so a day on which only some had data still supports. */
  checks?: string[];
}

export const signalOrigin = (signal: Signal): Origin => ({ ...originOf(signal), id: signal, key: signal });

/** A source that was made from no template supports nothing. */
export const ownOrigins = (sources: PastSource[]): Origin[] =>
  sources.flatMap(({ id: source, template, checks }) =>
    template
      ? { id: REQUIREMENT_OF_SOURCE[template], source, key: source, checks: checks.map(({ id }) => id) }
      : [],
  );
