import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type Attestation, type AttestationStatus, listAttestations } from '#contract/calls/attestations.ts';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { type Address, isNarrowed } from './address.ts';
import { CardList, unsorted } from './card-list.tsx';
import { submissionColumns } from './columns.ts';
import { RejectDialog } from './reject-dialog.tsx';
import { SubmissionCard } from './submission-card.tsx';

interface Props {
  view: 'approvals' | 'attestation-history';
  address: Address;
  status?: AttestationStatus;
}

/** The queue of what this user can decide, the oldest first, or else every submission. */
export function SubmissionList({ view, address, status }: Props) {
  const { t } = useTranslation();
  const [rejected, reject] = useState<Attestation>();
  const isQueue = view === 'approvals';
  const list = usePagedList({
    call: listAttestations,
    query: { ...address.scope, status, may_decide: isQueue ? 'true' : undefined },
    rows: ({ attestations }) => attestations,
    columns: submissionColumns(t),
    view: { ...unsorted(address.search), sort: isQueue ? 'submitted_at' : undefined },
  });

  return (
    <>
      <CardList
        label={t(`attestations.views.${view}`)}
        list={list}
        rowKey={({ pid }) => pid}
        isNarrowed={isNarrowed(address) || status !== undefined}
        empty={{
          title: t(`attestations.none.${view}`),
          hint: isQueue && t('attestations.none.approvalsHint'),
        }}
      >
        {(attestation) => <SubmissionCard attestation={attestation} onReject={reject} />}
      </CardList>
      {rejected && <RejectDialog attestation={rejected} onClose={() => reject(undefined)} />}
    </>
  );
}
