import type { Property } from '#contract/calls/properties.ts';
import type { WeightPreview } from '#contract/calls/weights.ts';
import type { ArrivingSource, VendorId } from '#contract/catalogue/index.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import type { Readings, ScoringModel } from '#server/scoring/types.ts';
import type { Arrival } from './connector.ts';

export interface ScoreChange {
  trx: Transaction;
  now: Date;
  /** Records that a source's facts arrived for these sites, and recomputes their hotels' levels. */
  arrived(this: void, source: VendorId, arrivals: Arrival[]): Promise<void>;
  /** Recomputes these hotels' levels as of their last arrival, after a change to their links, their facts or which count. */
  reread(this: void, source: ArrivingSource, hotelIds: number[]): Promise<void>;
  /** Follows a change to a source's criterion weights, which decide whether its harmless findings are recorded. */
  reweighed(this: void, source: VendorId): Promise<void>;
}

/** Accepts a sync or an import. Here `arrived` and `reread` only note that the hotels are owed an assessment. */
export interface Intake extends Omit<ScoreChange, 'reweighed'> {
  /** For sites whose levels and other findings are held until data arrives again. What is urgent cannot wait for that. */
  heldBack(this: void, source: VendorId, siteIds: number[]): Promise<void>;
}

/** A change that is not made yet. What it leaves out stays as it is. */
export interface Proposal {
  model?: ScoringModel;
  /** What a hotel's held readings would be. */
  readings?: (hotelId: number, present: Readings) => Readings;
}

export interface Scorekeeper {
  /**
   * With `takeIn`, the only way to change what scores depend on. It runs `change` and rewrites today's records in one
   * transaction. Missed days are backfilled first, from the state before the change. It refuses while the clock is
   * over a day behind the newest record.
   */
  change<Result>(change: (context: ScoreChange) => Promise<Result>): Promise<Result>;
  /**
   * For facts that may reach every hotel. `accept` is one short transaction, which switches to what was staged. The
   * hotels are then assessed a few at a time, and today's records are written once, before this resolves. If that
   * is cut short, or `signal` aborts, the next `update` finishes it.
   */
  takeIn<Result>(
    this: void,
    accept: (intake: Intake) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result>;
  /** Whose overall score a change would move today. Not for use in a transaction. */
  preview(proposal: Proposal): Promise<WeightPreview>;
  /** The way out of that refusal: `undo` removes the records after today, and today is then rewritten. */
  rewind(undo: (context: ScoreChange) => Promise<void>): Promise<void>;
  /** A new hotel has no score and moves no other, so it only joins today's count, whatever the clock says. */
  addHotel(add: (trx: Transaction) => Promise<Property>): Promise<Property>;
  /** Fills the ledger and the machines' history from the present facts, unless that was done before. */
  fillLedger(): Promise<void>;
  /** Assesses the hotels that are still owed it, and brings the records up to the present. */
  update(this: void, signal?: AbortSignal): Promise<void>;
}
