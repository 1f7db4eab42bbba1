import type { Generated } from 'kysely';
import type { CriterionName } from '#contract/catalogue/quests.ts';
import type { Completion } from './rules.ts';

interface QuestsTable extends CriterionName {
  id: Generated<number>;
  title: string;
  description: string;
  score: number;
  has_all_hotels: boolean;
  tag: string | null;
  created_at: Date;
  updated_at: Date;
}

export interface QuestAtHotel {
  quest_id: number;
  property_id: number;
}

declare module '#server/platform/database/database.ts' {
  interface Tables {
    quests: QuestsTable;
    quest_hotels: QuestAtHotel;
    quest_completions: QuestAtHotel & Completion;
  }
}
