import { z } from 'zod';
import { vendorAddress } from '#server/platform/vendor-http/address.ts';
import type { VendorHttp } from '#server/platform/vendor-http/client.ts';
import { pageGuard } from '#server/platform/vendor-http/paging.ts';
import { VendorFailure } from '#server/platform/vendor-http/vendor-failure.ts';
import { valueAt } from './field-path.ts';
import { DEFAULT_SETTINGS, type ThreatSpikeSettings } from './settings.ts';

/** Joins the address, the version and the path. Any of them may include a query. */
function incidentsUrl({ apiUrl, apiVersion, incidentsPath }: ThreatSpikeSettings): URL {
  const url = vendorAddress(apiUrl);
  const [path = '', query] = incidentsPath.split('?');
  const below = [apiVersion, path].map((part) => part.replace(/^\/+/, '')).filter(Boolean);
  if (below.length > 0) url.pathname = [url.pathname, ...below].join('/').replaceAll(/\/{2,}/g, '/');
  for (const [name, value] of new URLSearchParams(query)) url.searchParams.append(name, value);
  return url;
}

/** One site's incidents, a page at a time and unparsed. */
export async function* incidentPages(
  settings: ThreatSpikeSettings,
  key: string,
  http: VendorHttp,
): AsyncGenerator<unknown[], undefined> {
  const { keyHeader, keyPrefix, listField, nextPageField } = settings;
  const headers = { [keyHeader || DEFAULT_SETTINGS.keyHeader]: `${keyPrefix} ${key}`.trim() };
  let url: URL | null = incidentsUrl(settings);
  const checkPage = pageGuard(url);

  while (url) {
    checkPage(url.href);
    const answer: unknown = await http.json({ url, headers }, z.unknown());
    const list = z.array(z.unknown()).safeParse(valueAt(answer, listField)).data;
    if (!list) throw new VendorFailure('threatspike_no_list', url, { field: listField || '$' });

    yield list;
    url = nextPageField === '' ? null : nextPage(valueAt(answer, nextPageField), url);
  }
}

/** Follows only same-origin links, so that the key never reaches another host. */
function nextPage(link: unknown, current: URL): URL | null {
  if (!link) return null;
  const next = typeof link === 'string' && URL.canParse(link, current) ? new URL(link, current) : null;
  if (next?.origin !== current.origin) throw new VendorFailure('threatspike_bad_next_page', current);
  return next;
}
