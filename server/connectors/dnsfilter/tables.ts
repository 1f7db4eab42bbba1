import type { Day } from '#server/platform/time/calendar.ts';
import type { Counts } from './collect-traffic.ts';

declare module '#server/platform/database/database.ts' {
  interface Tables {
    dns_categories: {
      external_id: string;
      name: string;
      description: string;
      is_security: boolean;
      is_internal: boolean;
    };
    dns_traffic: Counts & { site_id: number; day: Day };
  }
}
