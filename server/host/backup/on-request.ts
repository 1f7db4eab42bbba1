// Backups and restores that someone asks for, by command or from the desktop app's menu. Each is audited.
import path from 'node:path';
import { createAudit, OPERATOR } from '#server/api/audit/audit.ts';
import type { Needs } from '#server/engine/services.ts';
import { createLogger } from '#server/platform/log/logger.ts';
import { Failure } from '#server/platform/problems/failure.ts';
import type { Settings } from '#server/platform/settings/settings.ts';
import { systemClock } from '#server/platform/time/clock.ts';
import { backUp } from './back-up.ts';
import { checkBackup, restore } from './restore.ts';

export async function backUpTo(services: Needs<'db' | 'clock' | 'snapshot'>, file: string): Promise<void> {
  await backUp(services.snapshot, file, services.clock.now());
  await createAudit(services, OPERATOR).recordAlone({
    kind: 'export',
    action: 'backup-made',
    subject: path.basename(file),
  });
}

/** Checks that the backup can be restored on this computer, and returns when it was made. */
export async function inspectBackup(file: string, secretKey: string | null): Promise<string> {
  const { is_demo, created_at } = await checkBackup(file, secretKey);
  if (is_demo) throw new Failure('backup_is_demo');
  return created_at;
}

/** Returns the time at which the backup was made. */
export async function restoreInto(settings: Settings, file: string): Promise<string> {
  const log = createLogger(settings.logLevel);
  const { created_at } = await restore(settings, file, log, (trx, { created_at }) =>
    createAudit({ db: trx, clock: systemClock }, OPERATOR).record(trx, {
      action: 'backup-restored',
      subject: path.basename(file),
      after: { created_at },
    }),
  );
  return created_at;
}
