import type { ColumnType, Generated } from 'kysely';
import type { Json } from '#server/platform/database/database.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import type { Readings } from '#server/scoring/types.ts';
import type { Outline } from './pack-readings.ts';

declare module '#server/platform/database/database.ts' {
  interface Tables {
    /** `numbers` is written as hex, since `insertMany` sends JSON. */
    daily_inputs: {
      property_id: number;
      day: Day;
      outline_id: number;
      numbers: ColumnType<Uint8Array, string, never>;
    };
    input_outlines: { id: Generated<number>; digest: string; outline: Json<Outline> };
    unpacked_inputs: { property_id: number; day: Day; readings: Json<Readings> };
  }
}
