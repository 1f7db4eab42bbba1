import { t } from 'i18next';
import type { SourceId } from '#contract/catalogue/index.ts';

const MOST_LISTED = 5;

/** The first few, and how many more there are. */
export function firstNames(names: string[]): string {
  const listed = names.slice(0, MOST_LISTED).join(', ');
  const others = names.length - MOST_LISTED;
  return others > 0 ? t('attention.names', { names: listed, others }) : listed;
}

export const sourceName = (source: SourceId) => t(`sources.${source}`);

export const sourceNames = (sources: SourceId[]) => sources.map(sourceName).join(', ');
