import { Button } from '@mantine/core';
import { IconChecklist } from '@tabler/icons-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import {
  createManualGroup,
  listManualGroups,
  listManualSites,
  type ManualGroup,
  type ManualSite,
  setToggle,
} from '#contract/calls/manual-entries.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { FittedCard } from '#renderer/shared/components/fitted-card.tsx';
import { SearchBox } from '#renderer/shared/components/search-box.tsx';
import { Empty, Loaded } from '#renderer/shared/components/states.tsx';
import type { Column } from '#renderer/shared/table/columns.ts';
import { ListFooter } from '#renderer/shared/table/paged-table.tsx';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { addressOf } from '../frame/place.ts';
import { RefreshButton } from '../frame/refresh-button.tsx';
import { SourcePage } from '../frame/source-page.tsx';
import { entryOf } from './cell.ts';
import { ColumnDialog } from './column-dialog.tsx';
import { Matrix } from './matrix.tsx';

function NoGroups() {
  const { t } = useTranslation();
  const can = useCan();
  if (!can(createManualGroup)) {
    return <Empty icon={IconChecklist} title={t('integrations.noData')} hint={t('manualGroups.emptyHint')} />;
  }
  return (
    <Empty
      icon={IconChecklist}
      title={t('integrations.noData')}
      hint={t('manualMatrix.noGroups')}
      action={
        <Button component={Link} to={addressOf('manualEntries')} variant="default">
          {t('manualMatrix.openGroups')}
        </Button>
      }
    />
  );
}

export function MatrixPage({ hasToggles }: { hasToggles: boolean }) {
  const { t } = useTranslation();
  const can = useCan();
  const isEditable = hasToggles && can(setToggle);
  const setsColumns = useFeature('many-toggles') && isEditable;
  const exempts = useFeature('attestations') && isEditable;
  const [openColumn, setOpenColumn] = useState<ManualGroup>();
  const groupList = useCall(listManualGroups);
  // Only for the export: the matrix draws its own.
  const columns: Column<ManualSite>[] = [
    { key: 'name', title: t('integrations.columns.name'), value: ({ name }) => name },
    ...(groupList.data?.groups ?? []).map(({ pid, name }): Column<ManualSite> => ({
      key: `group-${pid}`,
      title: name,
      value: (site) =>
        entryOf(site.not_applicable, name) === undefined
          ? (entryOf(site.sites_json, name) ?? false)
          : t('attestations.states.not_applicable'),
    })),
  ];
  const list = usePagedList({
    call: listManualSites,
    rows: (answer) => answer.sites,
    columns,
  });

  const actions = (
    <>
      <SearchBox label={t('common.search')} onSearch={list.setSearch} />
      <RefreshButton />
    </>
  );
  const noHotels = list.search ? t('table.noMatch', { search: list.search }) : t('manualMatrix.noHotels');
  const usage = [
    isEditable ? t('manualMatrix.editing') : t('manualMatrix.reading'),
    setsColumns && t('manualMatrix.columnHint'),
    exempts && t('manualCell.hint'),
  ];

  return (
    <SourcePage description={usage.filter(Boolean).join(' ')} actions={actions}>
      <FittedCard>
        <Loaded query={list}>
          {({ rows }) => (
            <Loaded query={groupList}>
              {({ groups }) => {
                if (groups.length === 0) return <NoGroups />;
                if (rows.length === 0) return <Empty title={t('integrations.noData')} hint={noHotels} />;
                return (
                  <>
                    <Matrix
                      sites={rows}
                      groups={groups}
                      isEditable={isEditable}
                      onOpenColumn={setsColumns ? setOpenColumn : undefined}
                    />
                    <ListFooter
                      list={list}
                      name={t('sources.manualEntries')}
                      itemType={t('integrations.pages.sites')}
                    />
                  </>
                );
              }}
            </Loaded>
          )}
        </Loaded>
      </FittedCard>
      {openColumn && (
        <ColumnDialog group={openColumn} search={list.search} onClose={() => setOpenColumn(undefined)} />
      )}
    </SourcePage>
  );
}
