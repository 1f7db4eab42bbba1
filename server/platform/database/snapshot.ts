import type { Database, Snapshot } from './database.ts';

/** On the embedded database this blocks every other statement, so it suits a command but not a server. */
export const snapshotInPlace =
  (db: Database): Snapshot =>
  (read) =>
    db.transaction().setIsolationLevel('repeatable read').setAccessMode('read only').execute(read);
