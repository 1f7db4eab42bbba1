import { previewWeights, type WeightEdit } from '#contract/calls/weights.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { MovesPreview } from '#renderer/shared/weights/moves-preview.tsx';
import { useSettled } from './use-settled.ts';

function Preview({ edit }: { edit: WeightEdit }) {
  const { settled, isBehind } = useSettled(edit);
  const query = useCall(previewWeights, { body: settled }, { keepPrevious: true });
  return <MovesPreview query={query} isBehind={isBehind || query.isPlaceholderData} />;
}

/** Which hotels an unsaved edit would move, and by how much, on a server that can tell. */
export function EditPreview({ edit }: { edit: WeightEdit }) {
  return useFeature('weight-preview') ? <Preview edit={edit} /> : null;
}
