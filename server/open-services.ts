import type { Logger } from 'pino';
import { backsItselfUp, backUpAutomatically } from './backup/automatic.ts';
import { connect } from './database/connect.ts';
import type { Connection } from './database/database.ts';
import { claimInstallation, findInstallation } from './database/installation.ts';
import { migrate, needsUpgrade } from './database/migrate.ts';
import { snapshotInPlace } from './database/snapshot.ts';
import { createJobQueue } from './jobs/queue.ts';
import { createLogger } from './log/logger.ts';
import { createMailer } from './mail/mailer.ts';
import { featuresOf, modulesFor } from './modules.ts';
import { createScorekeeper } from './records/scorekeeper.ts';
import { readOrCreateKeyFile } from './secrets/key-file.ts';
import { createVault } from './secrets/vault.ts';
import type { Services } from './services.ts';
import type { Settings } from './settings/settings.ts';
import { registerSources } from './sources/settings-store.ts';
import { createCalendar } from './time/calendar.ts';
import { systemClock, type Clock } from './time/clock.ts';
import { DEFAULT_POLICY, type HttpPolicy } from './vendor-http/policy.ts';
import { storeFirstModel } from './weights/models.ts';

export interface ServiceOptions {
  settings: Settings;
  clock?: Clock;
  log?: Logger;
  httpPolicy?: HttpPolicy;
  /** Takes each sign-in code when there is no mail server. */
  onSignInCode?: (email: string, code: string) => void;
}

async function prepareDatabase({ db }: Connection, settings: Settings, clock: Clock) {
  if ((await needsUpgrade(db)) && backsItselfUp(settings)) {
    await backUpAutomatically({ settings, clock, snapshot: snapshotInPlace(db) }, 'before-migration');
  }
  await migrate(db);

  const isNew = (await findInstallation(db)) === undefined;
  const vault = createVault(settings.secretKey ?? (await readOrCreateKeyFile(settings.dataDir, isNew)));
  await claimInstallation(db, { is_demo: settings.demo, key_check: vault.keyCheck, created_at: clock.now() });
  await storeFirstModel(db, clock.now());
  await registerSources(db);
  return vault;
}

/** Opens the database and assembles the services, without starting any job or listener. */
export async function openServices(options: ServiceOptions) {
  const { settings, clock = systemClock, log = createLogger(settings.logLevel) } = options;
  const connection = await connect(settings, log);
  try {
    const vault = await prepareDatabase(connection, settings, clock);
    const modules = modulesFor(settings);
    const connectors = modules.flatMap((module) => module.connector ?? []);
    const basics = { db: connection.db, clock, calendar: createCalendar(settings.timeZone), connectors };
    const services: Services = {
      ...basics,
      settings,
      log,
      vault,
      snapshot: connection.snapshot,
      httpPolicy: options.httpPolicy ?? DEFAULT_POLICY,
      jobs: createJobQueue(connection, log),
      scores: createScorekeeper(
        basics,
        modules.flatMap((module) => module.scoring ?? []),
      ),
      mailer: settings.smtpUrl ? createMailer(settings.smtpUrl, settings.mailFrom) : null,
      showSignInCode: options.onSignInCode ?? (() => {}),
      features: featuresOf(modules, settings),
    };
    return { services, modules, close: () => connection.close() };
  } catch (error) {
    await connection.close();
    throw error;
  }
}
