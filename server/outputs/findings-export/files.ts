import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { QueryOf } from '#contract/call.ts';
import {
  MOST_EXPORTED_FINDINGS,
  type exportFindingGroups,
  type exportFindings,
} from '#contract/calls/findings-export.ts';
import { csvWriter } from '#contract/csv.ts';
import type { Translate } from '#contract/explanation-words.ts';
import type { Language } from '#contract/fields.ts';
import { readTranslator } from '#server/engine/own-sources/names.ts';
import { readGroups } from '#server/features/findings/groups.ts';
import { readMatches, readSpells } from '#server/features/findings/list.ts';
import { countOf, selectMatching, type FindingNeeds } from '#server/features/findings/matching.ts';
import { Failure, Refusal } from '#server/platform/problems/failure.ts';
import type { Translator } from '#server/platform/translation/translate.ts';
import { groupFields, spellFields, type Hotels } from './fields.ts';

/** Bounds memory, and how long other calls wait. */
const BATCH_SIZE = 500;

export interface CsvFile {
  rows: number;
  /** Made only as they are read. */
  chunks: AsyncIterable<string>;
}

async function* chunksOf<Row>(
  header: string,
  rows: Row[],
  lines: (batch: Row[]) => string | Promise<string>,
) {
  yield header;
  for (let start = 0; start < rows.length; start += BATCH_SIZE) {
    yield await lines(rows.slice(start, start + BATCH_SIZE));
    await yieldToOthers();
  }
}

/** Translating would take most of an export's time. No label of a row depends on more than its key. */
function labelsIn(language: Language, translator: Translator): Translate {
  const t = translator(language);
  const known = new Map<string, string>();
  return (keys: string | string[], values: Record<string, unknown> = {}) => {
    const label = known.get(String(keys)) ?? t(keys, values);
    known.set(String(keys), label);
    return label;
  };
}

async function prepare({ db, calendar }: FindingNeeds, language: Language) {
  const t = labelsIn(language, await readTranslator(db));
  const rows = await db.selectFrom('properties').select(['id', 'code', 'tags']).execute();
  const hotels: Hotels = new Map(rows.map(({ id, ...hotel }) => [id, hotel]));
  const format = { language, timeZone: calendar.timeZone, yes: t('common.yes'), no: t('common.no') };
  return { t, hotels, format };
}

function refuseTooMany(total: number, most: number) {
  if (total > most) throw new Refusal(413, 'too_many_to_export', { total, most });
}

/** One statement settles which findings the file has, so a sync that lands meanwhile repeats and drops none. */
export async function spellFile(
  services: FindingNeeds,
  query: QueryOf<typeof exportFindings>,
  language: Language,
  most = MOST_EXPORTED_FINDINGS,
): Promise<CsvFile> {
  // Counted first, so that a refusal is quick.
  refuseTooMany(await countOf((await selectMatching(services, query)).query), most);
  const { rows, count, today, view } = await readMatches(services, { ...query, limit: most + 1 });
  refuseTooMany(await count(), most);

  const { t, hotels, format } = await prepare(services, language);
  const { header, lines } = csvWriter(spellFields(t, hotels), format);
  const chunks = chunksOf(header, rows, async (batch) => {
    const spells = await readSpells(services.db, { today, view }, batch);
    // Their hotel was deleted. The download breaks off, since a shorter file would pass for a whole one.
    if (spells.length < batch.length) throw new Failure('export_overtaken');
    return lines(spells);
  });
  return { rows: rows.length, chunks };
}

export async function groupFile(
  services: FindingNeeds,
  query: QueryOf<typeof exportFindingGroups>,
  language: Language,
): Promise<CsvFile> {
  const { groups } = await readGroups(services, query);
  const { t, hotels, format } = await prepare(services, language);
  const { header, lines } = csvWriter(groupFields(t, query.by, hotels), format);
  return { rows: groups.length, chunks: chunksOf(header, groups, lines) };
}
