import { Group, SegmentedControl } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { decideAttestation } from '#contract/calls/attestations.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { ATTESTATION_VIEWS, type AttestationView } from '#renderer/shared/attestations/address.ts';
import { useAttestationCounts } from '#renderer/shared/attestations/use-counts.ts';
import { withCount } from '#renderer/shared/attestations/words.ts';
import { type Address, useAddress } from './address.ts';
import { DutyList } from './duty-list.tsx';
import { ExemptionList } from './exemption-list.tsx';
import { Filters } from './filters.tsx';
import classes from './lists.module.css';
import { SubmissionList } from './submission-list.tsx';

function ChosenList({ view, address }: { view: AttestationView; address: Address }) {
  const { status } = address;
  if (view === 'attestations') return <DutyList address={address} />;
  if (view === 'approvals') return <SubmissionList view={view} address={address} />;
  if (status === 'not_applicable') return <ExemptionList address={address} />;
  return <SubmissionList view={view} address={address} status={status} />;
}

/** Work's tab of attestations. `children` are the filters that all of Work's tabs have. */
export function Attestations({ view: asked, children }: { view: AttestationView; children: ReactNode }) {
  const { t } = useTranslation();
  const address = useAddress();
  const decides = useCan()(decideAttestation);
  const views = ATTESTATION_VIEWS.filter((each) => decides || each !== 'approvals');
  const view = views.includes(asked) ? asked : 'attestations';
  const { toDo, toDecide } = useAttestationCounts(address.scope);
  const counts = { attestations: toDo, approvals: toDecide, 'attestation-history': undefined };

  return (
    <>
      <Group gap="xs">
        <SegmentedControl
          aria-label={t('work.views.attestations')}
          className={classes.views}
          data={views.map((value) => ({
            value,
            label: withCount(t(`attestations.views.${value}`), counts[value]),
          }))}
          value={view}
          onChange={(chosen) => address.change({ view: chosen, state: null, status: null })}
        />
      </Group>
      <Group gap="xs" align="flex-start" className="filters">
        {children}
        <Filters view={view} address={address} />
      </Group>
      <ChosenList key={view} view={view} address={address} />
    </>
  );
}
