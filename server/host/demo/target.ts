import { saveTrendSettings } from '#server/outputs/trends/settings.ts';
import type { Database } from '#server/platform/database/database.ts';

/** A little above where the group stands. */
const TARGET = 85;

export const setTarget = (db: Database) => saveTrendSettings(db, { target: TARGET });
