import { sentinelOneCalls } from '#contract/calls/sentinelone.ts';
import type { Connector } from '#server/engine/connector.ts';
import type { Settings } from './client.ts';
import { test } from './connection-test.ts';
import { expire } from './expire.ts';
import { countFacts, readFacts } from './facts.ts';
import { assess, levelsAfter } from './findings.ts';
import { inventory } from './inventory.ts';
import { discardStaged, sync } from './sync/sync.ts';
import { admitThreats, settleThreats } from './sync/accepted-threats.ts';

export const sentinelOne: Connector<Settings> = {
  calls: sentinelOneCalls,
  defaults: { baseUri: '', apiKey: '', category: '' },
  addresses: ['baseUri'],
  secrets: { apiKey: ['baseUri'] },
  isConfigured: ({ baseUri, apiKey }) => baseUri !== '' && apiKey !== '',
  test,
  sync,
  discardStaged,
  settle: settleThreats,
  admit: admitThreats,
  expire,
  inventory,
  countFacts,

  async assess(db, hotels, calendar) {
    const read = await readFacts(db, hotels, calendar);
    return new Map(read.map(({ hotel, facts }) => [hotel.hotelId, assess(facts, hotel, calendar)]));
  },

  async readLevelsAfter(db, hotel, calendar) {
    const [read] = await readFacts(db, [hotel], calendar);
    return read && levelsAfter(read.facts, calendar);
  },
};
