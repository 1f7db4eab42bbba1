// The body that Standard Webhooks recommends: `type`, `timestamp` and `data`.
import { wordCriterion, type Translate } from '#contract/explanation-words.ts';
import { hotelCount, type Item, type Notice } from './notice.ts';
import { pathOf, pathOfItem } from './paths.ts';
import { wordTest, wordTitle, type Audience } from './words.ts';

/** An id such as `custom:3` tells a program nothing that it could show. */
function withNames(t: Translate, item: Item) {
  if ('source' in item) return { ...item, source_name: t(`sources.${item.source}`) };
  if (!('finding' in item)) return item;
  const { finding } = item;
  const names = {
    source_name: t(`sources.${finding.source}`),
    criterion_name: wordCriterion(t, { ...finding, name: finding.subject }),
  };
  return { ...item, finding: { ...finding, ...names } };
}

export function jsonPayload(notice: Notice, { t, publicUrl }: Audience, mostItems: number) {
  const urlOf = (path: string) => (publicUrl ? publicUrl + path : null);
  const items = notice.items
    .slice(0, mostItems)
    .map((item) => ({ ...withNames(t, item), url: urlOf(pathOfItem(item)) }));
  return {
    type: notice.event,
    timestamp: notice.at,
    data: {
      title: wordTitle(t, notice),
      url: urlOf(pathOf(notice)),
      total: notice.items.length,
      hotels: hotelCount(notice),
      omitted: notice.items.length - items.length,
      still_stale: notice.stillStale?.length,
      items,
    },
  };
}

/** It has the fields of every other, so that a receiver needs no special case. */
export function jsonTestPayload(audience: Audience, at: string) {
  const { title, link } = wordTest(audience);
  const data = { title, url: link?.url ?? null, total: 0, hotels: 0, omitted: 0, items: [] };
  return { type: 'webhook.test', timestamp: at, data };
}
