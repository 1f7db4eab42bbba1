import { Anchor, Button } from '@mantine/core';
import { IconListSearch, IconSpeakerphone } from '@tabler/icons-react';
import type { TFunction } from 'i18next';
import { useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { listFindingGroups, type FindingGroup } from '#contract/calls/findings.ts';
import { isVendor } from '#contract/catalogue/index.ts';
import { wordGroup } from '#contract/finding-groups.ts';
import type { FindingGrouping, FindingView } from '#contract/finding-view.ts';
import { IconButton } from '#renderer/shared/components/icon-button.tsx';
import { Empty } from '#renderer/shared/components/states.tsx';
import { DASH, formatCount } from '#renderer/shared/format.ts';
import { sortRows, type Column } from '#renderer/shared/table/columns.ts';
import { BareTable } from '#renderer/shared/table/data-table.tsx';
import { actionsColumn } from '#renderer/shared/table/row-actions.tsx';
import type { CampaignSeed } from './campaign-dialog.tsx';
import classes from './findings.module.css';
import { Results } from './results.tsx';
import { useCampaignDialog } from './start-campaign.tsx';
import { usePages, type Listing } from './use-pages.ts';
import { listAddress, sortingOf, type ViewChange, type ViewProps } from './view.ts';

const GROUPS: Listing<typeof listFindingGroups, FindingGroup> = {
  call: listFindingGroups,
  rowsOf: ({ groups }) => groups,
  keyOf: ({ filters }) => JSON.stringify(filters),
};

function columnsOf(t: TFunction, view: FindingView, by: FindingGrouping): Column<FindingGroup>[] {
  const name: Column<FindingGroup> = {
    key: 'name',
    title: t(`findings.fields.${by}`),
    value: (row) => wordGroup(t, row),
    render: (row) => (
      <div className={classes.words}>
        <Anchor component={Link} to={listAddress(view, row.filters)} inherit fw={500}>
          {wordGroup(t, row) || DASH}
        </Anchor>
        <div className={classes.context}>
          {row.filters.source ? t(`sources.${row.filters.source}`) : row.hotel_name}
        </div>
      </div>
    ),
  };
  /** Each count opens exactly the findings that it counts. */
  const count = (
    key: 'count' | 'urgent' | 'overdue',
    title: string,
    only: ViewChange,
  ): Column<FindingGroup> => ({
    key,
    title,
    align: 'right',
    value: (row) => row[key],
    render: (row) =>
      row[key] === 0 ? (
        DASH
      ) : (
        <Anchor
          component={Link}
          to={listAddress(view, { ...row.filters, ...only })}
          inherit
          className={classes.count}
          data-kind={key}
        >
          {formatCount(row[key])}
        </Anchor>
      ),
  });
  const hotels: Column<FindingGroup> = {
    key: 'hotels',
    title: t('findings.fields.hotels'),
    align: 'right',
    visibleFrom: 'sm',
    value: (row) => row.hotels,
    render: (row) => formatCount(row.hotels),
  };

  return [
    name,
    count('count', t('findings.title'), {}),
    count('urgent', t('findings.fields.urgent'), { severity: 'urgent', status: undefined }),
    count('overdue', t('findings.fields.overdue'), { overdue: true }),
    ...(by === 'application' || by === 'criterion' ? [hotels] : []),
  ];
}

const campaignColumn = (t: TFunction, view: FindingView, start: (seed: CampaignSeed) => void) =>
  actionsColumn<FindingGroup>(t('common.actions'), (row) => (
    <IconButton
      label={t('startCampaign.actionOn', { name: wordGroup(t, row) })}
      icon={IconSpeakerphone}
      onClick={() => start({ view: { ...view, ...row.filters }, name: wordGroup(t, row) })}
    />
  ));

export function GroupList({ view, change, by }: ViewProps & { by: FindingGrouping }) {
  const { t } = useTranslation();
  const pages = usePages(GROUPS, view);
  const campaigns = useCampaignDialog();
  const { start } = campaigns;
  const columns = useMemo(
    () => [...columnsOf(t, view, by), ...(start ? [campaignColumn(t, view, start)] : [])],
    [t, view, by, start],
  );
  const ungrouped = pages.data?.answer.ungrouped;
  const leftOut = ungrouped ? t(`findings.groups.without.${by}`, { count: ungrouped }) : undefined;
  const showList = (
    <Button component={Link} to={listAddress(view, {})} variant="default">
      {t('findings.groups.showList')}
    </Button>
  );

  return (
    <>
      <Results
        view={view}
        pages={pages}
        itemType={t('findings.groups.itemType')}
        wordTotal={(count) => t(`findings.counts.${by}`, { count })}
        aside={
          by === 'criterion' && (!view.source || isVendor(view.source))
            ? t('findings.groups.overlap')
            : leftOut
        }
        instead={
          leftOut && <Empty icon={IconListSearch} title={t('findings.groups.none')} action={showList} />
        }
      >
        {(rows) => (
          <BareTable
            label={t(`findings.groupedBy.${by}`)}
            columns={columns}
            // Only the reader knows the criteria's names.
            rows={by === 'criterion' ? sortRows(rows, columns, view.sort) : rows}
            rowKey={GROUPS.keyOf}
            sorting={sortingOf({ view, change }, '-count')}
          />
        )}
      </Results>
      {campaigns.dialog}
    </>
  );
}
