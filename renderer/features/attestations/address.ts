import { ATTESTATION_STATUSES, DUTY_STATES } from '#contract/calls/attestations.ts';
import { pid } from '#contract/fields.ts';
import { useAddressParameters } from '#renderer/shared/use-address-parameters.ts';

export const STATE_CHOICES = ['to_do', ...DUTY_STATES] as const;
export const STATUS_CHOICES = [...ATTESTATION_STATUSES, 'not_applicable'] as const;

/** The lists' part of Work's address. What cannot be read there narrows nothing. */
export function useAddress() {
  const { text, oneOf, change } = useAddressParameters<
    'view' | 'hotel' | 'group' | 'state' | 'status' | 'tag' | 'search'
  >();
  return {
    scope: {
      tag: text('tag'),
      propertyPid: pid.safeParse(text('hotel')).data,
      group_pid: pid.safeParse(text('group')).data,
    },
    state: oneOf('state', STATE_CHOICES),
    status: oneOf('status', STATUS_CHOICES),
    search: text('search') ?? '',
    change,
  };
}

export type Address = ReturnType<typeof useAddress>;

export const isNarrowed = ({ scope, search }: Address) => [search, ...Object.values(scope)].some(Boolean);
