import type { SyncProgress, VendorCalls } from '#contract/calls/vendor.ts';
import type { Problem } from '#contract/problem.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { Failure } from '#server/platform/problems/failure.ts';
import type { Vault } from '#server/platform/secrets/vault.ts';
import type { Needs } from '#server/platform/services.ts';
import type { VendorHttp } from '#server/platform/vendor-http/client.ts';
import type { Assessor } from './assessor.ts';

export type ConnectionSettings = Record<string, string>;

export interface Arrival {
  siteId: number;
  at: Date;
}

export interface VendorContext<Settings> extends Needs<'db' | 'calendar' | 'vault'> {
  /** With its secrets in the clear. */
  settings: Settings;
  http: VendorHttp;
  now: Date;
  /** Reports what was skipped or cannot be measured, without failing. */
  warn(this: void, problem: Problem): void;
}

export interface SyncContext<Settings> extends VendorContext<Settings> {
  /** Stage rows under this number. They count only once this sync succeeds. */
  generation: number;
  /** The generation of the last successful sync, whose rows count meanwhile; 0 before the first. */
  liveGeneration: number;
  /** State saved by the last successful sync, such as a cursor. It is cleared when the settings change. */
  memory: Record<string, string>;
  signal: AbortSignal;
  report(this: void, progress: SyncProgress): Promise<void>;
}

/** Every generation up to `upTo`, except `live`. A later one may be another server's sync in progress. */
export interface ObsoleteGenerations {
  upTo: number;
  live: number;
}

/** A sync's last step. It shares one transaction with the switch of generation, for which other calls wait. */
export type Commit = (trx: Transaction) => Promise<{
  arrivals: Arrival[];
  /** Sites with no arrival, whose facts were stored all the same. Only what is urgent among those is recorded. */
  silentSiteIds?: number[];
  memory?: Record<string, string>;
}>;

/** What is particular to a vendor. Settings, schedules, status, links and records are the same for all. */
export interface Connector<Settings extends ConnectionSettings = ConnectionSettings> extends Omit<
  Assessor,
  'source' | 'readArrivals'
> {
  calls: VendorCalls;
  defaults: Settings;
  /** The settings that are addresses. */
  addresses: string[];
  /** The settings that are secrets, each with the addresses that it, or a token got with it, is sent to. */
  secrets: Record<string, string[]>;
  isConfigured(settings: Settings): boolean;
  /** Makes a few cheap real calls, and throws a `Failure` that names what is wrong. */
  test(context: VendorContext<Settings>): Promise<void>;
  /** Fetches and stages everything without touching live data, and returns the step that commits it. */
  sync(context: SyncContext<Settings>): Promise<Commit>;
  /** Runs after every sync, even a failed one. */
  discardStaged?(db: Database, generations: ObsoleteGenerations): Promise<void>;
  /** Deletes raw logs and events older than `before`, unless a score can still depend on them. */
  expire?(db: Database, before: Date): Promise<void>;
  /** Checks or acts on new settings, in the transaction that saves them. */
  onSettingsSaved?(trx: Transaction, before: Settings, after: Settings, vault: Vault): Promise<void>;
}

/** A refusal of credentials that could lock the account if repeated. It pauses the schedule until they change. */
export class LockoutRisk extends Failure {}
