import type { Transaction } from '#server/platform/database/database.ts';
import type { Needs } from '#server/platform/services.ts';
import type { Calendar, Day } from '#server/platform/time/calendar.ts';
import type { HotelInputs, HotelRecord } from '#server/scoring/score-day.ts';
import type { ScoringModel } from '#server/scoring/types.ts';
import type { Assessor } from './assessor.ts';
import type { Connector } from './connector.ts';

/** A day whose records are being written: today, or one that passed while no server ran. */
export interface ScoringDay {
  trx: Transaction;
  day: Day;
  /** Now, or the last moment of a missed day. */
  at: Date;
  calendar: Calendar;
  connectors: Connector[];
  model: ScoringModel;
  /** Every hotel, by name. */
  hotels: HotelInputs[];
}

/** A day whose records are written. What follows from them may emit events. */
export type RecordedDay = ScoringDay & Needs<'events'>;

/** Some hotels of an arrival, whose ledger and readings are written ahead of the day's records. */
export type AssessedBatch = Pick<RecordedDay, 'trx' | 'day' | 'at' | 'calendar' | 'events'>;

/** A module's hooks into writing a day's records. Each hook runs for all modules before the next. */
export interface ScoringHooks {
  /** For the sources in this model that the module feeds without a vendor's connector. */
  assessors?(model: ScoringModel): Assessor[];
  /** For what must never be seen to disagree with the ledger. The other hooks run once the arrival is whole. */
  afterBatch?(batch: AssessedBatch): Promise<void>;
  /** Adds to `hotels` the readings that are computed on demand rather than stored at an arrival. */
  addReadings?(day: ScoringDay): Promise<void>;
  /** Writes the findings behind those readings to the ledger. */
  recordFindings?(day: ScoringDay): Promise<void>;
  /** Follows what the ledger now holds, before bonuses are judged from it. */
  afterFindings?(day: RecordedDay): Promise<void>;
  /** Adds to each hotel's `questBonuses`. */
  addBonuses?(day: ScoringDay): Promise<void>;
  afterRecords?(day: RecordedDay, records: HotelRecord[]): Promise<void>;
}
