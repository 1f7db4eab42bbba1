import { sql } from 'kysely';
import type { VendorId } from '#contract/catalogue/index.ts';

/** The generation whose staged rows count, for a `where` on a connector's table. */
export const liveGeneration = (source: VendorId) =>
  sql<number>`(select generation from sources where source = ${source})`;
