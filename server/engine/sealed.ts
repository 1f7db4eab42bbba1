import type { Transaction } from '#server/platform/database/database.ts';
import type { Connector } from './connector.ts';

export interface Resealing {
  trx: Transaction;
  connectors: Connector[];
  /** The same secret under the new key. `name` tells the operator which one it is, should it be unreadable. */
  reseal(this: void, sealed: string, boundTo: string, name: string): string;
}

/**
 * How a subject moves its secrets to a new key. It is the default export of the subject's `sealed.ts`. A column that
 * holds secrets is named `sealed_…`, and no key is rotated while any such column is missing here.
 */
export interface SealedColumns {
  /** Each as `table.column`. */
  columns: string[];
  reseal(resealing: Resealing): Promise<void>;
}
