import type { Logger } from 'pino';
import type { Settings } from '#server/platform/settings/settings.ts';
import type { Connection } from './database.ts';
import { openEmbedded } from './embedded.ts';
import type { Admit } from './pools.ts';
import { openPostgres } from './postgres.ts';

export const connect = (
  { databaseUrl, dataDir }: Settings,
  log: Logger,
  admit?: Admit,
): Promise<Connection> => (databaseUrl ? openPostgres(databaseUrl, log, admit) : openEmbedded(dataDir));
