import type { ArrivingSource } from '#contract/catalogue/index.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import type { Calendar } from '#server/platform/time/calendar.ts';
import type { Assessment, FindingKeys, LevelsAfter, SpellFacts } from './inspection.ts';
import type { Inventory } from './inventory.ts';

/** That a source has data for a hotel. */
export interface HotelArrival {
  hotelId: number;
  /** The sites whose facts count for it, if the source has sites. */
  sites: { id: number; externalId: string; name: string }[];
  /** The moment that its levels are computed as of. For sites, their latest arrival. */
  asOf: Date;
  /** From then on it closes no finding, if not 48 hours after `asOf`. ISO 8601. */
  staleAt?: string;
}

/** Which facts count for one hotel. */
export interface HotelScope extends HotelArrival {
  /** The hotel's size, which event counts are divided by. */
  size: number;
  /** The findings that an admin has ruled out, which count neither in levels nor as findings. */
  falsePositives: FindingKeys;
  /** What the ledger has open there, so that the facts which tell how each ended are read too. */
  openSpells: SpellFacts[];
}

/** Turns one source's stored facts into levels and findings. The score, the ledger and forecasts need no more of it. */
export interface Assessor {
  source: ArrivingSource;
  /** Whether its levels depend on the number of agents that another source finds. */
  usesHotelSize?: true;
  /** Omits the hotels where the source never arrived. */
  readArrivals(db: Database, hotelIds: number[]): Promise<HotelArrival[]>;
  /** By hotel id: about how many findings and machines its facts can give, which decides how many are assessed at once. */
  countFacts?(db: Database, hotelIds: number[]): Promise<Map<number, number>>;
  /** Moves all its accepted facts from staging into place, in short transactions, before owed hotels are assessed. */
  settle?(db: Database): Promise<void>;
  /** Moves whatever accepted facts of these hotels are still staged, in the transaction that assesses them. */
  admit?(trx: Transaction, hotelIds: number[]): Promise<void>;
  /** By hotel id: each one's levels, and the machines and events behind them. */
  assess(db: Database, hotels: HotelScope[], calendar: Calendar): Promise<Map<number, Assessment>>;
  /** For a source with findings that an action fixes. Undefined where no fix would move the levels. */
  readLevelsAfter?(db: Database, hotel: HotelScope, calendar: Calendar): Promise<LevelsAfter | undefined>;
  /** Present if the source knows machines, which then have pages. */
  inventory?: Inventory;
}
