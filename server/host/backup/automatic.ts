import { mkdir, readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import type { Needs } from '#server/engine/services.ts';
import { findInstallation } from '#server/platform/database/installation.ts';
import type { Settings } from '#server/platform/settings/settings.ts';
import { backUp } from './back-up.ts';

const BACKUPS_KEPT = 7;

/** Begins with its time in UTC, so names sort by age. Files named otherwise are someone's own, and are left alone. */
const AUTOMATIC_NAME = /^(\d{4}-\d\d-\d\d)T(\d\d)(\d\d)(\d\d)Z-(?:daily|before-migration)\.backup$/;

/** The embedded database does not fsync, so a power cut can damage it. Backing up PostgreSQL is left to its owner. */
export const hasAutomaticBackups = ({ databaseUrl, demo }: Settings) => databaseUrl === null && !demo;

const folderIn = (dataDir: string) => path.join(dataDir, 'backups');

async function automaticBackups(dataDir: string): Promise<string[]> {
  await mkdir(folderIn(dataDir), { recursive: true });
  return (await readdir(folderIn(dataDir))).filter((name) => AUTOMATIC_NAME.test(name)).toSorted();
}

export async function backUpAutomatically(
  { settings, snapshot, clock }: Needs<'settings' | 'snapshot' | 'clock'>,
  occasion: 'daily' | 'before-migration',
): Promise<void> {
  const folder = folderIn(settings.dataDir);
  const now = clock.now();
  const name = `${now.toISOString().replaceAll(/:|\.\d+/g, '')}-${occasion}.backup`;
  await mkdir(folder, { recursive: true });
  await backUp(snapshot, path.join(folder, name), now);

  const old = (await automaticBackups(settings.dataDir)).slice(0, -BACKUPS_KEPT);
  const abandoned = (await readdir(folder)).filter(
    (file) => AUTOMATIC_NAME.test(path.basename(file, '.partial')) && file.endsWith('.partial'),
  );
  for (const file of [...old, ...abandoned]) await rm(path.join(folder, file));
}

export async function backUpIfDue(services: Needs<'settings' | 'clock' | 'calendar' | 'db' | 'snapshot'>) {
  const { settings, clock, calendar, db } = services;
  const newest = (await automaticBackups(settings.dataDir)).at(-1);
  const lastAt = newest
    ? new Date(newest.replace(AUTOMATIC_NAME, '$1T$2:$3:$4Z'))
    : (await findInstallation(db))?.created_at;
  if (!lastAt || calendar.dayOf(lastAt) !== calendar.dayOf(clock.now()))
    await backUpAutomatically(services, 'daily');
}
