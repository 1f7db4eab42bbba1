import type { Quest } from '#contract/calls/quests.ts';
import { accessEntries } from '#renderer/shared/hotels/hotel-access.ts';
import { titleOf } from './quest.ts';

/** A quest as its form holds it. The criterion is one field, since its three parts only make sense together. */
export const fieldsOf = (quest?: Quest) => ({
  title: quest ? titleOf(quest) : '',
  description: quest?.description ?? '',
  criterion: { api: quest?.api ?? '', category: quest?.category ?? '', value: quest?.value ?? '' },
  score: quest?.score ?? 0,
  // A tag's hotels are the server's to choose.
  properties: quest?.tag ? [] : accessEntries(String(quest?.properties ?? '')),
  tag: quest?.tag ?? undefined,
});
export type QuestDraft = ReturnType<typeof fieldsOf>;

/** `all` stays text, and so does an id of a plain v1 server that is no number. */
const toPid = (entry: string) => (String(Number(entry)) === entry ? Number(entry) : entry);

export const toBody = ({ criterion, properties, ...fields }: Partial<QuestDraft>) => ({
  ...fields,
  ...criterion,
  properties: fields.tag ? undefined : properties?.map(toPid),
});
