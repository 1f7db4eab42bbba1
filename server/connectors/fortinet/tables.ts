import type { Generated } from 'kysely';
import type { StoredLevel } from '#contract/calls/fortinet.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import type { ScoredLevel } from './levels.ts';

interface OfFirewallDay {
  site_id: number;
  day: Day;
}

declare module '#server/platform/database/database.ts' {
  interface Tables {
    fortinet_logs: {
      id: Generated<number>;
      site_id: number;
      logged_at: Date;
      level: StoredLevel;
      log_id: string;
      device_name: string | null;
      type: string;
      sub_type: string;
      message: string;
      fingerprint: string;
    };
    fortinet_log_ids: OfFirewallDay & { level: ScoredLevel; log_id: string; lines: number };
    fortinet_stretches: OfFirewallDay & { opening: string; lines: number; other_lines: number };
    fortinet_log_counts: { site_id: number; level: StoredLevel; device_name: string; lines: number };
    fortinet_unscored_days: OfFirewallDay & { newest_at: Date; noted_at: Date };
    fortinet_days: OfFirewallDay & Record<ScoredLevel | `${ScoredLevel | 'other'}_lines`, number>;
  }
}
