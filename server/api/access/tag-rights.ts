import { tagKey } from '#contract/tags.ts';
import { Refusal } from '#server/platform/problems/failure.ts';

/**
 * The tags by which someone has hotels, or every tag for someone who has every hotel. A tag can come to reach any
 * hotel, so no list of hotels covers one: only the same tag does.
 */
export type TagRights = 'all' | string[];

export const coversTags = (held: TagRights, wanted: TagRights) =>
  held === 'all' || (wanted !== 'all' && wanted.every((tag) => held.map(tagKey).includes(tagKey(tag))));

export function requireTags(held: TagRights, wanted: string[]): void {
  const tag = wanted.find((each) => !coversTags(held, [each]));
  if (tag) throw new Refusal(403, 'not_your_tag', { tag });
}
