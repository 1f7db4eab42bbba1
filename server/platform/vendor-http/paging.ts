import { VendorFailure } from './vendor-failure.ts';

export const MOST_PAGES = 10_000;

/**
 * Guards against endless paging. Call the result with each page's cursor, or the id of its first row. It throws
 * when one repeats, or when there are too many pages.
 */
export function pageGuard(url: URL): (mark: string) => void {
  const seen = new Set<string>();
  return (mark) => {
    if (seen.has(mark)) throw new VendorFailure('vendor_paging_loop', url);
    if (seen.size === MOST_PAGES)
      throw new VendorFailure('vendor_paging_endless', url, { pages: MOST_PAGES });
    seen.add(mark);
  };
}
