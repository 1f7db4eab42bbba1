import type { Expression } from 'kysely';
import type { Database } from '#server/platform/database/database.ts';

export interface MachineRow {
  /** What its findings have as their `machine`. */
  id: string;
  /** The external id of its site. */
  site: string;
  name: string;
  type: string;
  system: string;
  is_encrypted: boolean;
  is_up_to_date: boolean;
  has_pending_actions: boolean;
  is_scanned: boolean;
  last_seen_at: Date | null;
  last_scan_at: Date | null;
}

/** What the machines' history keeps of one. It leaves out what changes all day, such as when it was last seen. */
export interface MachineFacts {
  /** What its findings have as their `machine`. */
  machine: string;
  name: string;
  type: string;
  system: string;
  agent_version: string;
  is_encrypted: boolean;
  is_up_to_date: boolean;
  is_scanned: boolean;
  /** It was not seen in the 30 days that count, so the rest is old news. */
  is_dormant: boolean;
}

/** What a source that knows machines tells of them. */
export interface Inventory {
  /** A query for those that it reported last. */
  selectMachines(db: Database): Expression<MachineRow>;
  /** Where the vendor's console shows a machine, from the saved settings that are no secrets. */
  consoleUrl(settings: Partial<Record<string, string>>, name: string): URL | undefined;
}
