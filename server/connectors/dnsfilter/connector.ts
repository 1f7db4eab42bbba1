import { dnsFilterCalls } from '#contract/calls/dnsfilter.ts';
import type { Connector } from '#server/engine/connector.ts';
import { connect } from './client.ts';
import { collectCategories, collectCounts } from './collect-networks.ts';
import { readFacts } from './facts.ts';
import { assess } from './findings.ts';
import { DEFAULT_SETTINGS, isConfigured, type DnsFilterSettings } from './settings.ts';
import { sync } from './sync.ts';

const NO_FACTS = { traffic: [], firstTrafficDay: null };

export const dnsFilter: Connector<DnsFilterSettings> = {
  calls: dnsFilterCalls,
  defaults: DEFAULT_SETTINGS,
  addresses: ['apiUrl', 'authUrl'],
  // The password goes to the login address, and the token that it earns to the API.
  secrets: { apiKey: ['apiUrl'], apiKeyPassword: ['authUrl', 'apiUrl'] },
  isConfigured,
  sync,

  async test({ settings, http, warn }) {
    const client = await connect(settings, http);
    const organizationId = await client.firstOrganizationId();
    await collectCounts(client, organizationId ? [organizationId] : [], warn);
    await collectCategories(client, warn);
  },

  async assess(db, hotels, calendar) {
    const facts = await readFacts(db, hotels, calendar);
    return new Map(
      hotels.map((hotel) => [hotel.hotelId, assess(facts.get(hotel.hotelId) ?? NO_FACTS, hotel, calendar)]),
    );
  },
};
