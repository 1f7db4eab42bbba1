import path from 'node:path';
import { backUpTo, restoreInto } from '#server/host/backup/on-request.ts';
import { connect } from '#server/platform/database/connect.ts';
import { hasEmbeddedDatabase } from '#server/platform/database/embedded.ts';
import { snapshotInPlace } from '#server/platform/database/snapshot.ts';
import { createLogger } from '#server/platform/log/logger.ts';
import { Failure } from '#server/platform/problems/failure.ts';
import { systemClock } from '#server/platform/time/clock.ts';
import type { Command } from './command.ts';

export const backup: Command = {
  name: 'backup',
  operand: 'FILE',
  flags: ['data'],
  summary: 'Write the whole database to a file.',

  async run(settings, file) {
    if (!settings.databaseUrl && !hasEmbeddedDatabase(settings.dataDir))
      throw new Failure('nothing_to_back_up');
    const connection = await connect(settings, createLogger(settings.logLevel));
    try {
      const { db } = connection;
      await backUpTo({ db, clock: systemClock, snapshot: snapshotInPlace(db) }, path.resolve(file));
    } finally {
      await connection.close();
    }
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
