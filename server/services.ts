import type { Logger } from 'pino';
import type { Database, Snapshot } from './database/database.ts';
import type { JobQueue } from './jobs/queue.ts';
import type { Mailer } from './mail/mailer.ts';
import type { Scorekeeper } from './records/scorekeeper.ts';
import type { Vault } from './secrets/vault.ts';
import type { Settings } from './settings/settings.ts';
import type { Connector } from './sources/connector.ts';
import type { Calendar } from './time/calendar.ts';
import type { Clock } from './time/clock.ts';
import type { HttpPolicy } from './vendor-http/policy.ts';

/** What a running server is made of. Code takes the few that it uses, as `Needs<'db' | 'clock'>`. */
export interface Services {
  settings: Settings;
  db: Database;
  snapshot: Snapshot;
  clock: Clock;
  calendar: Calendar;
  log: Logger;
  vault: Vault;
  jobs: JobQueue;
  scores: Scorekeeper;
  connectors: Connector[];
  httpPolicy: HttpPolicy;
  /** Null without a mail server. */
  mailer: Mailer | null;
  /** Where a sign-in code goes when there is no mail server. */
  showSignInCode: (email: string, code: string) => void;
  /** What `/meta` announces. */
  features: string[];
}

export type Needs<Name extends keyof Services> = Pick<Services, Name>;
