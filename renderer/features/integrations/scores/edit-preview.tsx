import { useDebouncedValue } from '@mantine/hooks';
import { previewWeights, type WeightEdit } from '#contract/calls/weights.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { MovesPreview } from '#renderer/shared/weights/moves-preview.tsx';

const TYPING_PAUSE_MS = 150;

function Preview({ edit }: { edit: WeightEdit }) {
  // Debounced as text, since the object is a new one at every render.
  const wanted = JSON.stringify(edit);
  const [asked] = useDebouncedValue(wanted, TYPING_PAUSE_MS);
  const query = useCall(previewWeights, { body: JSON.parse(asked) as WeightEdit }, { keepPrevious: true });
  return <MovesPreview query={query} isBehind={asked !== wanted || query.isPlaceholderData} />;
}

/** Which hotels an unsaved edit would move, and by how much, on a server that can tell. */
export function EditPreview({ edit }: { edit: WeightEdit }) {
  return useFeature('weight-preview') ? <Preview edit={edit} /> : null;
}
