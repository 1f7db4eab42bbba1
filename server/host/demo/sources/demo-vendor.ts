import type { VendorId } from '#contract/catalogue/index.ts';
import type { HotelScope } from '#server/engine/assessor.ts';
import type { ConnectionSettings } from '#server/engine/connector.ts';
import type { Assessment, LevelsAfter } from '#server/engine/inspection.ts';
import type { Services } from '#server/engine/services.ts';
import type { Simulator } from '#server/host/simulators/simulator.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import type { DemoHotel } from '../hotels.ts';
import type { StoryDay } from '../story.ts';

interface DemoSite {
  externalId: string;
  name: string;
  /** The hotel that it starts out linked to. */
  hotel?: DemoHotel;
  isGuest?: boolean;
}

/**
 * One vendor's part in the demo. Its history and its simulator use the same invented facts, so the first real
 * sync causes no jump. A day's facts hold only the events of earlier days, whatever the hour.
 */
export interface DemoVendor {
  source: VendorId;
  sites: DemoSite[];
  assessOn(hotel: DemoHotel, day: StoryDay, scope: HotelScope): Assessment;
  /** What fixes would have done to that day's levels, where a past task is about them. */
  levelsAfterOn?(hotel: DemoHotel, day: StoryDay): LevelsAfter | undefined;
  /** Stores what the last sync of history would have left, where the first real one needs it to continue a finding. */
  leaveFacts?(trx: Transaction, hotel: DemoHotel, sites: HotelScope['sites']): Promise<unknown>;
  /** The day of its last arrival, where that is not `day` itself. */
  lastHeard?(hotel: DemoHotel, day: StoryDay): StoryDay;
  simulate(now: () => Date): Promise<Simulator & { settings: ConnectionSettings }>;
  /** Saves the secrets that are stored outside the settings. They too are bound to the simulator's address. */
  enterKeys?(services: Services): Promise<void>;
  /** Delivers what the vendor pushes, as opposed to what a sync fetches. */
  push?(services: Services): Promise<void>;
}
