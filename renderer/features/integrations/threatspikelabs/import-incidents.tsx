import { Checkbox, MultiSelect, TextInput } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { listSites } from '#contract/calls/sites.ts';
import { importIncidents } from '#contract/calls/threatspikelabs.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useMeta } from '#renderer/shared/api/meta.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { ImportButton } from '#renderer/shared/imports/import-button.tsx';
import { ImportDialog } from '#renderer/shared/imports/import-dialog.tsx';

function IncidentImportDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const timeZone = useMeta().time_zone;
  const [asOf, setAsOf] = useState('');
  const [chosenIds, setChosenIds] = useState<string[]>([]);
  const [coversAll, setCoversAll] = useState(false);

  const sites = useCall(listSites, { query: { type: 'threatSpikeLabs' } });
  const options = sites.data?.sites.map(({ pid, name }) => ({ value: String(pid), label: name })) ?? [];
  const namesSites = coversAll || chosenIds.length > 0;
  const choices = { as_of: asOf, all_sites: String(coversAll), site_ids: chosenIds.join(',') };

  return (
    <ImportDialog
      title={t('threatSpikePages.import')}
      hint={t('threatSpikePages.importHint')}
      choices={choices}
      allowsEmpty={namesSites}
      upload={(body, query) => send(importIncidents, { body, query: { ...query, ...choices } })}
      onClose={onClose}
    >
      <TextInput
        type="datetime-local"
        label={t('threatSpikePages.asOf')}
        description={t('threatSpikePages.asOfHint', { timeZone })}
        value={asOf}
        onChange={(event) => setAsOf(event.currentTarget.value)}
      />
      <MultiSelect
        searchable
        label={t('threatSpikePages.covered')}
        description={t('threatSpikePages.coveredHint')}
        placeholder={namesSites ? undefined : t('threatSpikePages.sitesInFile')}
        error={sites.error && wordError(sites.error)}
        data={options}
        disabled={coversAll}
        value={coversAll ? [] : chosenIds}
        onChange={setChosenIds}
      />
      <Checkbox
        label={t('threatSpikePages.coversAll')}
        disabled={options.length === 0}
        checked={coversAll}
        onChange={(event) => setCoversAll(event.currentTarget.checked)}
      />
    </ImportDialog>
  );
}

export function ImportIncidents() {
  const { t } = useTranslation();
  const can = useCan();
  if (!can(importIncidents)) return null;
  return (
    <ImportButton label={t('threatSpikePages.import')}>
      {(onClose) => <IncidentImportDialog onClose={onClose} />}
    </ImportButton>
  );
}
