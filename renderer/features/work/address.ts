import { listTasks, TASK_STATUSES } from '#contract/calls/tasks.ts';
import { ATTESTATION_VIEWS } from '#renderer/shared/attestations/address.ts';
import { useAddressParameters } from '#renderer/shared/use-address-parameters.ts';

export const STATUS_CHOICES = [...TASK_STATUSES, 'all'] as const;

/** All that the screen shows is in its address. What cannot be read there gives way to the default. */
export function useAddress() {
  const { text, oneOf, change, visit } = useAddressParameters<
    'view' | 'status' | 'search' | 'tag' | 'sort' | 'state' | 'hotel' | 'group'
  >();
  return {
    view: text('view'),
    attestationView: oneOf('view', ATTESTATION_VIEWS),
    status: oneOf('status', STATUS_CHOICES) ?? 'open',
    search: text('search') ?? '',
    tag: text('tag'),
    sort: listTasks.query.shape.sort.safeParse(text('sort')).data,
    change,
    visit,
  };
}

export type Address = ReturnType<typeof useAddress>;
