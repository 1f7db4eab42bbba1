import { sentinelOneCalls } from '#contract/calls/sentinelone.ts';
import type { Connector } from '#server/engine/connector.ts';
import { createClient, type Settings } from './client.ts';
import { expire } from './expire.ts';
import { readLevels } from './facts.ts';
import { inspect } from './findings.ts';
import { discardStaged, sync } from './sync/sync.ts';

export const sentinelOne: Connector<Settings> = {
  calls: sentinelOneCalls,
  defaults: { baseUri: '', apiKey: '', category: '' },
  addresses: ['baseUri'],
  secrets: { apiKey: ['baseUri'] },
  isConfigured: ({ baseUri, apiKey }) => baseUri !== '' && apiKey !== '',
  test: ({ http, settings }) => createClient(http, settings).verify(),
  sync,
  discardStaged,
  readLevels,
  inspect,
  expire,
};
