// What a spell was called, and what it said, at the end of a past day.
import { sql } from 'kysely';
import type { SpellFacts } from '#server/engine/inspection.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import type { LedgerWrite } from './ledger.ts';
import type { OpenSpell } from './tables.ts';

const TEXTS = ['key', 'criterion', 'subject', 'detail'] as const;

type Texts = Pick<SpellFacts, (typeof TEXTS)[number]>;
type Stored = OpenSpell & { id: number };

/** Only a day's end is ever asked for, so only a day's first change is kept, and none on a spell's first day. */
export async function keepFormerTexts(
  { trx, at, calendar }: LedgerWrite,
  before: Stored[],
  updated: Stored[],
): Promise<void> {
  const today = calendar.dayOf(at);
  const updatedById = new Map(updated.map((spell) => [spell.id, spell]));
  const rows = before.flatMap((spell) => {
    const next = updatedById.get(spell.id);
    const isReworded = next && TEXTS.some((text) => next[text] !== spell[text]);
    if (!isReworded || calendar.dayOf(spell.opened_at) >= today) return [];
    const { id, key, criterion, subject, detail } = spell;
    return { finding_id: id, changed_on: today, key, criterion, subject, detail };
  });
  await insertMany(trx, 'former_finding_texts', rows, { on: ['finding_id', 'changed_on'], update: [] });
}

/** For queries over `findings`: the texts to lay over a row's own. Null where they are still the same. */
export const formerTextsOn = (day: Day) => sql<Texts | null>`(
  select json_build_object('key', former.key, 'criterion', former.criterion, 'subject', former.subject, 'detail', former.detail)
  from former_finding_texts former
  where finding_id = findings.id and changed_on > ${day} order by changed_on limit 1
)`;
