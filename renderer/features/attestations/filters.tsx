import { Select } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { listManualGroups, takesAttestations } from '#contract/calls/manual-entries.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import type { AttestationView } from '#renderer/shared/attestations/address.ts';
import { useAttestationCounts } from '#renderer/shared/attestations/use-counts.ts';
import { withCount } from '#renderer/shared/attestations/words.ts';
import { HotelFilter } from '#renderer/shared/hotels/hotel-filter.tsx';
import { type Address, STATE_CHOICES, STATUS_CHOICES } from './address.ts';

const ANY = 'any';

interface ChoiceProps {
  label: string;
  anyLabel: string;
  options: { value: string; label: string }[];
  value: string | undefined;
  onChange: (value: string | null) => void;
  error?: Error | null;
}

const Choice = ({ label, anyLabel, options, value = ANY, onChange, error }: ChoiceProps) => (
  <Select
    aria-label={label}
    w={190}
    data={[{ value: ANY, label: anyLabel }, ...options]}
    value={value}
    error={error && wordError(error)}
    onChange={(chosen) => onChange(chosen === ANY ? null : chosen)}
  />
);

function GroupFilter({ scope: { group_pid }, change }: Address) {
  const { t } = useTranslation();
  const { data, error } = useCall(listManualGroups, undefined, { enabled: useCan()(listManualGroups) });
  const groups = (data?.groups ?? []).filter((group) => takesAttestations(group) || group.pid === group_pid);
  const options = groups.map(({ pid, name }) => ({ value: String(pid), label: name }));
  // A link can name a group that has been deleted, or to a manager, who cannot list them.
  if (group_pid && !groups.some(({ pid }) => pid === group_pid)) {
    options.push({ value: String(group_pid), label: t('attestations.filters.oneGroup') });
  }
  if (options.length === 0 && !error) return null;
  return (
    <Choice
      label={t('attestations.filters.group')}
      anyLabel={t('attestations.filters.anyGroup')}
      options={options}
      value={group_pid?.toString()}
      error={error}
      onChange={(group) => change({ group })}
    />
  );
}

export function Filters({ view, address }: { view: AttestationView; address: Address }) {
  const { t } = useTranslation();
  const { state, status, change } = address;
  const { toDo, byState } = useAttestationCounts(address.scope);
  const counts = { ...byState, to_do: toDo };
  const labels = { label: t('attestations.columns.status'), anyLabel: t('work.statuses.all') };
  return (
    <>
      {view === 'attestations' && (
        <Choice
          {...labels}
          options={STATE_CHOICES.map((value) => ({
            value,
            label: withCount(t(`attestations.states.${value}`), counts[value]),
          }))}
          value={state}
          onChange={(state) => change({ state })}
        />
      )}
      {view === 'attestation-history' && (
        <Choice
          {...labels}
          options={STATUS_CHOICES.map((value) => ({ value, label: t(`attestations.statuses.${value}`) }))}
          value={status}
          onChange={(status) => change({ status })}
        />
      )}
      <HotelFilter value={address.scope.propertyPid} onChange={(hotel) => change({ hotel })} />
      <GroupFilter {...address} />
    </>
  );
}
