import type { SourceId } from '#contract/catalogue/index.ts';
import { useOwnSources } from './own-sources.ts';

/** Whether an admin has deleted a source, or else that check of it. */
export function useIsDeleted() {
  const own = useOwnSources({ withDeleted: true });
  return (source: SourceId, criterion?: string): boolean => {
    const named = own.find(({ id }) => id === source);
    return Boolean(named?.is_deleted || named?.checks.find(({ id }) => id === criterion)?.is_deleted);
  };
}
