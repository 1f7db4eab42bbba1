import { VendorFailure } from './vendor-failure.ts';

export const MOST_PAGES = 10_000;

/**
 * Guards one walk through a paged list. Call the result for each page with what tells it from the others:
 * its cursor, or the id of its first row. It fails when one comes twice, or when the list never ends.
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
