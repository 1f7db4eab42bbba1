import { z } from 'zod';
import { urlBelow, vendorAddress, type Query } from '#server/platform/vendor-http/address.ts';
import type { VendorHttp } from '#server/platform/vendor-http/client.ts';
import { pageGuard } from '#server/platform/vendor-http/paging.ts';
import { VendorFailure } from '#server/platform/vendor-http/vendor-failure.ts';

/** Fixed, because v2.0 lays threats out differently. */
const API_PATH = '/web/api/v2.1';
const LARGEST_PAGE = 1000;

export type Settings = Record<'baseUri' | 'apiKey' | 'category', string>;

const records = z.array(z.unknown());
const pagination = z.object({ nextCursor: z.string().nullish(), totalItems: z.number().nullish() }).nullish();
const listPage = z.object({ data: records, pagination });
const sitesPage = z.object({
  data: z.object({ sites: records }).transform(({ sites }) => sites),
  pagination,
});

/** Records are parsed later, so that a malformed one does not fail its page. */
interface Page {
  records: unknown[];
  /** The size of the whole list, if the console reports it. */
  total: number | null;
}
export type Pages = AsyncIterable<Page>;

/** People paste the console's address bare, with its API path, or as the page that they were on. */
function apiBaseOf(baseUri: string): URL {
  const { origin, pathname } = vendorAddress(baseUri);
  const prefix = pathname.replace(/\/(?:web|login|dashboard|incidents|sentinels|settings)(?:\/.*)?$/, '');
  return urlBelow(new URL(origin + prefix), API_PATH);
}

export function createClient(http: VendorHttp, { baseUri, apiKey }: Settings) {
  const base = apiBaseOf(baseUri);
  const headers = { authorization: `ApiToken ${apiKey}` };

  async function* pages(path: string, query: Query, schema: z.ZodType<z.output<typeof listPage>> = listPage) {
    const guard = pageGuard(urlBelow(base, path));
    let cursor: string | null | undefined;
    do {
      const url = urlBelow(base, path, { ...query, limit: LARGEST_PAGE, cursor: cursor ?? undefined });
      const page = await http.json({ url, headers }, schema);
      const total = page.pagination?.totalItems || null;
      const isOnlyPage = !cursor && !page.pagination?.nextCursor;
      if (isOnlyPage && total && page.data.length === 0) throw new VendorFailure('vendor_empty_answer', url);

      cursor = page.pagination?.nextCursor;
      if (cursor) guard(cursor);
      yield { records: page.data, total };
    } while (cursor);
  }

  return {
    /** The cheapest call that needs the token and that a token of any scope may make. */
    async verify() {
      await http.json({ url: urlBelow(base, '/sites', { limit: 1 }), headers, retry: false }, sitesPage);
    },
    sites: (): Pages => pages('/sites', {}, sitesPage),
    agents: (): Pages => pages('/agents', { isDecommissioned: 'True,False', sortBy: 'id', sortOrder: 'asc' }),
    /** One record per CVE, application and computer. It takes one site at a time. */
    risks: (siteId: string): Pages => pages('/application-management/risks', { siteIds: siteId }),
    /** The older endpoint that `risks` replaced: one record per application and computer. */
    installedApplications: (): Pages =>
      pages('/installed-applications', { riskLevels: 'low,medium,high,critical' }),
    threats: (updatedSince?: Date): Pages =>
      pages('/threats', {
        updatedAt__gte: updatedSince?.toISOString(),
        sortBy: 'updatedAt',
        sortOrder: 'asc',
      }),
  };
}

export type Client = ReturnType<typeof createClient>;
