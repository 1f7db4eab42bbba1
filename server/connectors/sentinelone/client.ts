import { z } from 'zod';
import { urlBelow, vendorAddress, type Query } from '#server/platform/vendor-http/address.ts';
import type { VendorHttp } from '#server/platform/vendor-http/client.ts';
import { pageGuard, requireTotal } from '#server/platform/vendor-http/paging.ts';
import { failedWith } from '#server/platform/vendor-http/vendor-failure.ts';

/** Fixed, because v2.0 lays threats out differently. */
const API_PATH = '/web/api/v2.1';
const LARGEST_PAGE = 1000;
const OLDEST_CHANGE_FIRST = { sortBy: 'updatedAt', sortOrder: 'asc' };

export type Settings = Record<'baseUri' | 'apiKey' | 'category', string>;

const records = z.array(z.unknown());
const pagination = z.object({ nextCursor: z.string().nullish(), totalItems: z.number().nullish() }).nullish();
const listPage = z.object({ data: records, pagination });
const sitesPage = z.object({
  data: z.object({ sites: records }).transform(({ sites }) => sites),
  pagination,
});
const identified = z.object({ id: z.string() });
const scanningOff = z.object({ data: z.object({ vulnerabilitiesScanEnabled: z.literal(false) }) });

interface ListShape {
  schema?: z.ZodType<z.output<typeof listPage>>;
  hasIds?: boolean;
}

/** Records are parsed later, so that a malformed one does not fail its page. */
interface Page {
  records: unknown[];
  /** How many distinct records have come so far. */
  found: number;
  /** The size of the whole list, if the console reports it. */
  total: number | null;
}
export type Pages = AsyncIterable<Page>;

/** People paste the console's address bare, with its API path, or as the page that they were on. */
export function consoleOf(baseUri: string): URL {
  const { origin, pathname } = vendorAddress(baseUri);
  const prefix = pathname.replace(/\/(?:web|login|dashboard|incidents|sentinels|settings)(?:\/.*)?$/, '');
  return new URL(origin + prefix);
}

export function createClient(http: VendorHttp, { baseUri, apiKey }: Settings, pageSize = LARGEST_PAGE) {
  const base = urlBelow(consoleOf(baseUri), API_PATH);
  const headers = { authorization: `ApiToken ${apiKey}` };

  /** With `hasIds`, a record that comes twice counts once toward the stated total. */
  async function* pages(path: string, query: Query, { schema = listPage, hasIds = true }: ListShape = {}) {
    const guard = pageGuard(urlBelow(base, path));
    const ids = new Set<string>();
    const size = { found: 0, total: 0 };
    let cursor: string | null | undefined;
    do {
      const url = urlBelow(base, path, { ...query, limit: pageSize, cursor: cursor ?? undefined });
      const page = await http.json({ url, headers }, schema);
      size.total = Math.max(size.total, page.pagination?.totalItems ?? 0);
      for (const record of page.data) {
        const id = hasIds ? identified.safeParse(record).data?.id : undefined;
        if (id === undefined || !ids.has(id)) size.found += 1;
        if (id !== undefined) ids.add(id);
      }

      cursor = page.pagination?.nextCursor;
      if (cursor) guard(cursor);
      else requireTotal(url, size);
      yield { records: page.data, found: size.found, total: size.total || null };
    } while (cursor);
  }

  return {
    sites: (): Pages => pages('/sites', {}, { schema: sitesPage }),
    agents: (): Pages => pages('/agents', { isDecommissioned: 'True,False', sortBy: 'id', sortOrder: 'asc' }),
    agentsAt: (siteId: string): Pages => pages('/agents', { siteIds: siteId }),
    /** One record per CVE, application and computer. It takes one site at a time. */
    risks: (siteId: string): Pages =>
      pages('/application-management/risks', { siteIds: siteId }, { hasIds: false }),
    /** The older endpoint that `risks` replaced: one record per application and computer. */
    installedApplications: (): Pages =>
      pages('/installed-applications', { riskLevels: 'low,medium,high,critical' }, { hasIds: false }),
    threats: (updatedSince?: Date): Pages =>
      pages('/threats', { updatedAt__gte: updatedSince?.toISOString(), ...OLDEST_CHANGE_FIRST }),
    openThreats: (): Pages =>
      pages('/threats', { incidentStatuses: 'unresolved,in_progress', ...OLDEST_CHANGE_FIRST }),

    /** Whether a site's policy says that it does not scan applications. Not every role may read that policy. */
    async isScanningOff(siteId: string): Promise<boolean> {
      const url = urlBelow(base, '/application-management/settings', { siteIds: siteId });
      const policy = await unlessRefused(http.json({ url, headers }, z.unknown()));
      return scanningOff.safeParse(policy).success;
    },
  };
}

export type Client = ReturnType<typeof createClient>;

/** Undefined when the console, the licence or the token's role lacks what was asked for. */
export const unlessRefused = <Result>(call: Promise<Result>) =>
  call.catch((error: unknown) => {
    if (!failedWith(error, 403, 404)) throw error;
    return undefined;
  });
