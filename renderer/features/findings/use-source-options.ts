import { useTranslation } from 'react-i18next';
import { entriesIn, type SourceId } from '#contract/catalogue/index.ts';
import type { FindingView } from '#contract/finding-view.ts';
import { useCatalogue } from '#renderer/shared/sources/own-sources.ts';
import { useIsDeleted } from '#renderer/shared/sources/use-is-deleted.ts';

/** The sources that a view can be narrowed to. What was deleted has only past findings, so only such a view offers it. */
export function useSourceOptions({ status = 'open', as_of }: FindingView) {
  const { t } = useTranslation();
  const isDeleted = useIsDeleted();
  const sources = entriesIn(useCatalogue({ withDeleted: status !== 'open' || as_of !== undefined }));
  const marked = (name: string, source: SourceId, criterion?: string) =>
    isDeleted(source, criterion) ? t('findings.filters.deleted', { name }) : name;
  return { sources, marked };
}
