import { t } from 'i18next';
import type { SourceId } from '#contract/catalogue/index.ts';

export const sourceNames = (sources: SourceId[]) =>
  sources.map((source) => t(`sources.${source}`)).join(', ');
