import type { TFunction } from 'i18next';
import { parseTag } from '#contract/tags.ts';

export const describeTag = (t: TFunction, tag: string): string => t('tagSelect.tag', parseTag(tag));

/** As an import reads them back. */
export const describeTags = (t: TFunction, tags: string[] = []): string =>
  tags.map((tag) => describeTag(t, tag)).join('; ');
