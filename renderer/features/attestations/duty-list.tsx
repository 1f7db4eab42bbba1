import { Anchor, Button, Text } from '@mantine/core';
import { IconRosetteDiscountCheck } from '@tabler/icons-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { type Duty, listDuties } from '#contract/calls/attestations.ts';
import { addTemplateGroup } from '#contract/calls/manual-entries.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { attestationsAddress } from '#renderer/shared/attestations/address.ts';
import { DutyButtons } from '#renderer/shared/attestations/duty-buttons.tsx';
import { DutyStanding } from '#renderer/shared/attestations/duty-standing.tsx';
import { SubmitDialog } from '#renderer/shared/attestations/submit-dialog.tsx';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { type Address, isNarrowed } from './address.ts';
import { CardList, Subject, unsorted } from './card-list.tsx';
import { dutyColumns } from './columns.ts';
import classes from './lists.module.css';

function DutyCard({ duty, onAttest }: { duty: Duty; onAttest: (duty: Duty) => void }) {
  const { t } = useTranslation();
  const { property_pid: hotel, group_pid: group } = duty;
  const history = attestationsAddress({ view: 'attestation-history', hotel, group: group ?? undefined });
  return (
    <>
      <div>
        <Subject {...duty} />
        <Text size="xs" c="dimmed" lineClamp={2}>
          {group === null && `${t('attestations.quest')} · `}
          {duty.description}
        </Text>
      </div>
      <DutyStanding duty={duty} />
      <div className={classes.end}>
        {duty.latest && (
          <Anchor component={Link} to={history} size="sm">
            {t('attestations.views.attestation-history')}
          </Anchor>
        )}
        <DutyButtons duty={duty} onAttest={onAttest} />
      </div>
    </>
  );
}

/** What each hotel has to attest, the most pressing first. */
export function DutyList({ address }: { address: Address }) {
  const { t } = useTranslation();
  const [attested, attest] = useState<Duty>();
  const { scope, state, search } = address;
  const list = usePagedList({
    call: listDuties,
    query: { ...scope, state },
    rows: ({ duties }) => duties,
    columns: dutyColumns(t),
    view: unsorted(search),
  });
  const action = useCan()(addTemplateGroup) && (
    <Button component={Link} to="/api/manual-entries/configuration" variant="default">
      {t('manualMatrix.openGroups')}
    </Button>
  );

  return (
    <>
      <CardList
        label={t('work.views.attestations')}
        list={list}
        rowKey={(duty) => [duty.property_pid, duty.group_pid, duty.quest_pid].join()}
        isNarrowed={isNarrowed(address) || state !== undefined}
        empty={{
          icon: IconRosetteDiscountCheck,
          title: t('attestations.none.duties'),
          hint: t('attestations.none.dutiesHint'),
          action,
        }}
      >
        {(duty) => <DutyCard duty={duty} onAttest={attest} />}
      </CardList>
      {attested && <SubmitDialog duty={attested} onClose={() => attest(undefined)} />}
    </>
  );
}
