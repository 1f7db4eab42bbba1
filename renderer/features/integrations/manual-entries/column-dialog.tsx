import { Group, Radio, Text } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { listManualSites, type ManualGroup, setManyToggles } from '#contract/calls/manual-entries.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { FormModal } from '#renderer/shared/components/form-modal.tsx';
import { Loaded } from '#renderer/shared/components/states.tsx';
import { useSave } from '../frame/use-save.ts';

const VALUES = { true: true, false: false, unset: null };

interface Props {
  group: ManualGroup;
  /** Narrows it to the hotels that the matrix's search finds. */
  search: string;
  onClose: () => void;
}

/** Sets a group's toggle at every hotel of the matrix, including those that are not loaded yet. */
export function ColumnDialog({ group, search, onClose }: Props) {
  const { t } = useTranslation();
  // Where nothing can be switched on, the choices that remain all end approvals, so none is made in advance.
  const [choice, setChoice] = useState<keyof typeof VALUES | null>(group.asks_evidence ? null : 'true');
  const hotels = useCall(listManualSites, { query: { search } });
  const pids = hotels.data?.sites.map(({ pid }) => pid) ?? [];
  const save = useSave(
    (value: boolean | null) => send(setManyToggles, { body: { key: group.name, value, pids } }),
    {
      success: t('manualColumn.saved', { count: pids.length }),
      failure: false,
      onSuccess: onClose,
    },
  );

  return (
    <FormModal
      title={group.name}
      action={save}
      canSubmit={pids.length > 0 && choice !== null}
      onSubmit={() => choice && save.mutate(VALUES[choice])}
      onClose={onClose}
    >
      <Radio.Group
        label={t('manualColumn.value')}
        description={group.asks_evidence && t('manualCell.onlyByAttestation')}
        value={choice}
        onChange={setChoice}
      >
        <Group mt={6}>
          <Radio
            value="true"
            label={t('manualColumn.on')}
            disabled={group.asks_evidence}
            data-autofocus={!group.asks_evidence || undefined}
          />
          <Radio value="false" label={t('manualColumn.off')} />
          <Radio value="unset" label={t('manualColumn.unset')} />
        </Group>
      </Radio.Group>
      <Loaded query={hotels}>
        {({ sites }) => (
          <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
            {t(search ? 'manualColumn.found' : 'manualColumn.all', { count: sites.length, search })}
          </Text>
        )}
      </Loaded>
    </FormModal>
  );
}
