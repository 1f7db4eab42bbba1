import { z } from 'zod';
import { defineCall } from '../call.ts';
import { BUILT_IN_SOURCES } from '../catalogue/index.ts';
import { withExpected } from '../edits.ts';
import { instant, listQuery, nothing, pid, pidParams, text, total } from '../fields.ts';

/** A SentinelOne site, a firewall or a DNS network. Once linked to a hotel, it feeds that hotel's score. */
export const site = z.object({
  pid: z.number(),
  name: z.string(),
  /** What its source knows it by, such as a firewall's serial. */
  external_id: z.string().optional(),
  is_health: z.boolean(),
  /** The linked hotel's name. */
  link_to: z.string().nullable(),
  /** A mask when the site has a key of its own. */
  api_key: z.string().optional(),
  /** A guest network stays linked, but its facts are left out of the score. */
  is_guest: z.boolean().optional(),
  /** False once the vendor no longer lists it. */
  is_listed: z.boolean().optional(),
  /** In a list: a firewall with no log from the last 48 hours, whatever its health. */
  is_silent: z.boolean().optional(),
  last_arrival_at: instant.nullable().optional(),
});
export type Site = z.output<typeof site>;

export const listSites = defineCall({
  method: 'GET',
  path: '/api/sites',
  summary: "A source's sites, searched by name",
  permission: 'data.read',
  scope: 'hotels-and-unlinked',
  query: listQuery('name', 'pid', 'link_to', 'is_health').extend({
    type: z.enum(BUILT_IN_SOURCES).optional(),
    unlinked: z.stringbool().optional(),
  }),
  answer: z.object({ sites: z.array(site), total }),
});

const siteFields = z.object({ link_to: text(200).nullish(), is_guest: z.boolean().optional() });
const siteEdit = withExpected(siteFields.extend({ pid }));
export type SiteEdit = z.output<typeof siteEdit>;

export const updateSite = defineCall({
  method: 'PUT',
  path: '/api/sites/:pid',
  summary: 'Link a site to a hotel by name (empty or null unlinks it), or mark it as a guest network',
  permission: 'links.edit',
  scope: 'hotels-and-unlinked',
  params: pidParams,
  body: withExpected(siteFields),
  answer: z.object({ site }),
});

const linkSuggestion = z.object({
  pid: z.number(),
  name: z.string(),
  link_to: z.string(),
  /** Whether it is marked as a guest network, or its name says that it is one. */
  is_guest: z.boolean(),
});
export type LinkSuggestion = z.output<typeof linkSuggestion>;

export const listLinkSuggestions = defineCall({
  method: 'GET',
  path: '/api/sites/suggestions',
  summary: "The unlinked sites whose name resembles one hotel's name or holds its code",
  permission: 'links.edit',
  scope: 'hotels-and-unlinked',
  query: z.object({ type: z.enum(BUILT_IN_SOURCES).optional() }),
  answer: z.object({ suggestions: z.array(linkSuggestion) }),
});

export const updateSites = defineCall({
  method: 'PATCH',
  path: '/api/sites',
  summary: 'Link or mark many sites, all or none. Suggestions can be sent as they came',
  permission: 'links.edit',
  scope: 'hotels-and-unlinked',
  body: z.object({ sites: z.array(siteEdit).max(2000) }),
  answer: nothing,
});
