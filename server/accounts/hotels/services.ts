import type { Property } from '#contract/calls/properties.ts';
import type { Caller } from '#server/api/access/caller.ts';
import type { Audit } from '#server/api/audit/audit.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import type { Services } from '#server/platform/services.ts';

export interface HotelChange {
  trx: Transaction;
  now: Date;
}

export interface HotelServices extends Services {
  /** Ranks depend on the hotels, so the engine runs each change to one and rescores in the same transaction. */
  scores: {
    change<Result>(change: (context: HotelChange) => Promise<Result>): Promise<Result>;
    addHotel(add: (trx: Transaction) => Promise<Property>): Promise<Property>;
  };
}

export interface HotelEditor extends Pick<HotelServices, 'db' | 'clock' | 'scores'> {
  caller: Caller;
  audit: Audit;
}
