import { threatSpikeCalls } from '#contract/calls/threatspikelabs.ts';
import type { Connector } from '#server/engine/connector.ts';
import { giveUpSyncs, overtakeImports } from './deliveries.ts';
import { countFacts, readFacts } from './facts.ts';
import { assess } from './findings.ts';
import { DEFAULT_SETTINGS, type ThreatSpikeSettings } from './settings.ts';
import { bindWaitingKeys } from './site-keys.ts';
import { settleDeliveries } from './staging.ts';
import { expireIncidents } from './store.ts';
import { sync, test } from './sync.ts';

export const threatSpike: Connector<ThreatSpikeSettings> = {
  calls: threatSpikeCalls,
  defaults: DEFAULT_SETTINGS,
  addresses: ['apiUrl'],
  // Each site has a key of its own.
  secrets: {},
  usesHotelSize: true,
  isConfigured: ({ apiUrl }) => apiUrl !== '',
  test,
  sync,
  settle: settleDeliveries,
  admit: settleDeliveries,
  countFacts,

  async expire(db, before) {
    // What a crashed import staged must not wait for another that may never come.
    await db.transaction().execute(overtakeImports);
    await settleDeliveries(db);
    await expireIncidents(db, before);
  },

  async discardStaged(db, generations) {
    await giveUpSyncs(db, generations);
    await settleDeliveries(db);
  },

  async onSettingsSaved(trx, before, after, vault) {
    if (before.apiUrl === '' && after.apiUrl !== '') await bindWaitingKeys({ db: trx, vault }, after.apiUrl);
  },

  async assess(db, hotels, calendar) {
    const facts = await readFacts(db, hotels, calendar);
    return new Map(
      hotels.map((hotel) => [
        hotel.hotelId,
        assess(facts.get(hotel.hotelId) ?? { incidents: [], others: [] }, hotel, calendar),
      ]),
    );
  },
};
