import path from 'node:path';
import { backUpTo, restoreInto } from '#server/host/backup/on-request.ts';
import { snapshotInPlace } from '#server/platform/database/snapshot.ts';
import { settleNextKey } from '#server/platform/secrets/key-file.ts';
import { systemClock } from '#server/platform/time/clock.ts';
import type { Command } from './command.ts';
import { withExistingDatabase } from './existing-database.ts';

export const backup: Command = {
  name: 'backup',
  operand: 'FILE',
  flags: ['data'],
  summary: 'Write the whole database to a file.',

  async run(settings, file) {
    await withExistingDatabase(settings, 'nothing_to_back_up', async (db) => {
      // So that the key which is copied with this backup is the one that it needs.
      if (!settings.databaseUrl) await settleNextKey(db, settings.dataDir);
      await backUpTo({ db, clock: systemClock, snapshot: snapshotInPlace(db) }, path.resolve(file));
    });
    console.log(
      `Wrote ${file}. It does not hold the secret key, which a restore needs: keep that too, apart.`,
    );
  },
};

export const restore: Command = {
  name: 'restore',
  operand: 'FILE',
  flags: ['data'],
  summary: 'Fill an empty database, of either kind, from a backup.',

  async run(settings, file) {
    console.log(`Restored the backup of ${await restoreInto(settings, path.resolve(file))}.`);
  },
};
