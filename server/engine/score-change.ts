import type { VendorId } from '#contract/catalogue/index.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import type { Arrival } from './connector.ts';

export interface ScoreChange {
  trx: Transaction;
  now: Date;
  /** Notes that a source's facts arrived for these sites, and reads their hotels' levels anew. */
  arrived(this: void, source: VendorId, arrivals: Arrival[]): Promise<void>;
  /** Reads these hotels' levels anew as of their last arrival: their links changed, or which facts count. */
  reread(this: void, source: VendorId, hotelIds: number[]): Promise<void>;
}

export interface Scorekeeper {
  /**
   * The one way to change what scores depend on. It runs `change` and rewrites today's records in a single
   * transaction, so nobody sees the one without the other. Days that were missed are filled in first, from
   * what was held before the change.
   */
  change<Result>(change: (context: ScoreChange) => Promise<Result>): Promise<Result>;
  /** Brings the records up to the present. */
  update(): Promise<void>;
}
