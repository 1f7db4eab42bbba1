import { previewOwnSource, type SourceEdit } from '#contract/calls/own-sources.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { MovesPreview } from '#renderer/shared/weights/moves-preview.tsx';
import { useSettled } from '../scores/use-settled.ts';

/** Which hotels an unsaved edit of a source would move, and by how much. */
export function SourcePreview({ pid, edit }: { pid: number; edit: SourceEdit }) {
  const { settled, isBehind } = useSettled(edit);
  const query = useCall(previewOwnSource, { params: { pid }, body: settled }, { keepPrevious: true });
  return <MovesPreview query={query} isBehind={isBehind || query.isPlaceholderData} />;
}
