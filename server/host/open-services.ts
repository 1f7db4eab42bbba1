import type { Logger } from 'pino';
import { packEarlierInputs } from '#server/engine/daily-inputs/upgrade.ts';
import { createScorekeeper } from '#server/engine/records/scorekeeper.ts';
import type { Services } from '#server/engine/services.ts';
import { registerSources } from '#server/engine/sources/settings-store.ts';
import { storeFirstModel } from '#server/engine/weights/models.ts';
import { upgradeModel } from '#server/engine/weights/upgrade.ts';
import { hasAutomaticBackups, backUpAutomatically } from '#server/host/backup/automatic.ts';
import { createCache } from '#server/platform/database/cache.ts';
import { connect } from '#server/platform/database/connect.ts';
import type { Connection } from '#server/platform/database/database.ts';
import { retryWhileBusy } from '#server/platform/database/errors.ts';
import { claimInstallation, findInstallation } from '#server/platform/database/installation.ts';
import { migrate, needsUpgrade } from '#server/platform/database/migrate.ts';
import { snapshotInPlace } from '#server/platform/database/snapshot.ts';
import { createEventBus } from '#server/platform/events/bus.ts';
import { createJobQueue } from '#server/platform/jobs/queue.ts';
import { createLogger } from '#server/platform/log/logger.ts';
import { createMailer } from '#server/platform/mail/mailer.ts';
import { readOrCreateKeyFile, settleNextKey } from '#server/platform/secrets/key-file.ts';
import { createKeyGuard } from '#server/platform/secrets/key-lock.ts';
import { createVault } from '#server/platform/secrets/vault.ts';
import type { Settings } from '#server/platform/settings/settings.ts';
import { createCalendar } from '#server/platform/time/calendar.ts';
import { systemClock, type Clock } from '#server/platform/time/clock.ts';
import { DEFAULT_POLICY, type HttpPolicy } from '#server/platform/vendor-http/policy.ts';
import { fetchThrough } from '#server/platform/vendor-http/proxy.ts';
import { featuresOf, modulesFor } from './modules.ts';

export interface ServiceOptions {
  settings: Settings;
  clock?: Clock;
  log?: Logger;
  httpPolicy?: HttpPolicy;
  /** Takes each sign-in code when there is no mail server. */
  onSignInCode?: (email: string, code: string) => void;
}

async function prepareDatabase({ db, disk }: Connection, settings: Settings, clock: Clock) {
  if ((await needsUpgrade(db)) && hasAutomaticBackups(settings)) {
    // Otherwise the migration is refused, and each restart leaves another backup until the disk is full.
    disk.requireRoom();
    await backUpAutomatically({ settings, clock, snapshot: snapshotInPlace(db) }, 'before-migration');
  }
  await migrate(db);

  const isNew = (await findInstallation(db)) === undefined;
  // The desktop app reads the key file before an interrupted rotation is finished here, so this key comes first.
  const rotated = settings.databaseUrl ? null : await settleNextKey(db, settings.dataDir);
  const key = rotated?.key ?? settings.secretKey ?? (await readOrCreateKeyFile(settings.dataDir, isNew));
  const vault = createVault(key);
  await claimInstallation(db, { is_demo: settings.demo, key_check: vault.keyCheck, created_at: clock.now() });
  await storeFirstModel(db, clock.now());
  await upgradeModel(db, clock.now());
  await registerSources(db);
  return vault;
}

/** Opens the database and assembles the services, without starting any job or listener. */
export async function openServices(options: ServiceOptions) {
  const { settings, clock = systemClock, log = createLogger(settings.logLevel) } = options;
  const keyGuard = createKeyGuard();
  const connection = await connect(settings, log, keyGuard.admit);
  try {
    const vault = await retryWhileBusy(() => prepareDatabase(connection, settings, clock));
    keyGuard.holdTo(vault.keyCheck);
    const modules = modulesFor(settings);
    const connectors = modules.flatMap((module) => module.connector ?? []);
    const { db, disk, snapshot } = connection;
    const jobs = createJobQueue(connection, log);
    const events = createEventBus({ db, clock, log, jobs });
    const basics = { db, clock, calendar: createCalendar(settings.timeZone), connectors, events };
    const httpPolicy = options.httpPolicy ?? { ...DEFAULT_POLICY, fetch: fetchThrough(settings.proxy) };
    const services: Services = {
      ...basics,
      settings,
      log,
      vault,
      disk,
      cache: createCache(db),
      snapshot,
      keepBackup: (occasion) => backUpAutomatically({ settings, clock, snapshot }, occasion),
      httpPolicy,
      jobs,
      scores: createScorekeeper(
        basics,
        modules.flatMap((module) => module.scoring ?? []),
      ),
      mailer: createMailer({ settings, httpPolicy, clock, log }),
      showSignInCode: options.onSignInCode ?? (() => {}),
      warningChecks: modules.flatMap((module) => module.warnings ?? []),
      features: featuresOf(modules, settings),
    };
    await retryWhileBusy(() => packEarlierInputs(db, log));
    await retryWhileBusy(() => services.scores.fillLedger());
    for (const handler of modules.flatMap((module) => module.eventHandlers?.(services) ?? [])) {
      events.subscribe(handler);
    }
    return { services, modules, close: () => connection.close() };
  } catch (error) {
    await connection.close();
    throw error;
  }
}
