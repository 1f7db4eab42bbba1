import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { MovesPreview } from '#renderer/shared/weights/moves-preview.tsx';
import { useSettled } from '../scores/use-settled.ts';
import { type Change, previewChange } from './definition.ts';

/** Which hotels an unsaved change to a source would move, and by how much. */
export function SourcePreview({ pid, change }: { pid: number; change: Change }) {
  const { settled, isBehind } = useSettled(change);
  const query = useQuery({
    queryKey: ['call', 'own-source-preview', pid, settled],
    queryFn: () => previewChange(pid, settled),
    placeholderData: keepPreviousData,
  });
  return <MovesPreview query={query} isBehind={isBehind || query.isPlaceholderData} />;
}
