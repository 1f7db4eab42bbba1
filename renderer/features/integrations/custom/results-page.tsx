import { Button } from '@mantine/core';
import { IconTrash } from '@tabler/icons-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { listOwnResults, type OwnResult, removeOwnResults } from '#contract/calls/own-sources.ts';
import type { OwnSourceId } from '#contract/catalogue/index.ts';
import { pidOfOwn } from '#contract/catalogue/own-sources.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { IconButton } from '#renderer/shared/components/icon-button.tsx';
import { SearchBox } from '#renderer/shared/components/search-box.tsx';
import { useOwnSources } from '#renderer/shared/sources/own-sources.ts';
import { PagedTable } from '#renderer/shared/table/paged-table.tsx';
import { actionsColumn } from '#renderer/shared/table/row-actions.tsx';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { addressOf } from '../frame/place.ts';
import { RefreshButton } from '../frame/refresh-button.tsx';
import { SourcePage } from '../frame/source-page.tsx';
import { useDefinition } from './definition.ts';
import { ImportResults } from './import/import-results.tsx';
import { RemoveResultsDialog } from './remove-results-dialog.tsx';
import { resultColumns } from './result-columns.tsx';

export function ResultsPage({ source }: { source: OwnSourceId }) {
  const { t } = useTranslation();
  const mayEdit = useCan()(removeOwnResults);
  const named = useOwnSources().find(({ id }) => id === source);
  const definition = useDefinition(source).data?.source;
  const hasChecks = named?.checks.length !== 0;
  const [toRemove, setToRemove] = useState<OwnResult>();

  const removal = actionsColumn<OwnResult>(t('common.actions'), (result) => (
    <IconButton
      label={t('ownResults.removeNamed', {
        name: t(`criteria.${source}.${result.criterion}`),
        hotel: result.hotel.name,
      })}
      icon={IconTrash}
      onClick={() => setToRemove(result)}
    />
  ));
  const list = usePagedList({
    call: listOwnResults,
    params: { pid: pidOfOwn(source) },
    rows: (answer) => answer.results,
    columns: [...resultColumns(source), ...(mayEdit ? [removal] : [])],
  });

  const next = hasChecks ? 'push' : 'configuration';
  const firstRun = {
    hint: hasChecks ? t('ownResults.importHint') : t('ownResults.checksHint'),
    action: (
      <Button component={Link} to={addressOf(source, next)} variant="default" size="xs">
        {t(`integrations.pages.${next}`)}
      </Button>
    ),
  };
  const actions = (
    <>
      {definition && hasChecks && <ImportResults source={definition} />}
      <SearchBox label={t('common.search')} onSearch={list.setSearch} />
      <RefreshButton />
    </>
  );
  const label = t('integrations.pages.results');

  return (
    <SourcePage
      description={t('ownResults.description', { count: named?.stale_after_days })}
      actions={actions}
    >
      <PagedTable
        list={list}
        label={label}
        exportAs={`${t(`sources.${source}`)} ${label}`}
        rowKey={({ hotel, criterion }) => `${hotel.pid} ${criterion}`}
        empty={{
          title: t('ownResults.none'),
          ...(mayEdit ? firstRun : { hint: t('integrations.noDataForYourHotels') }),
        }}
      />
      {toRemove && (
        <RemoveResultsDialog source={source} result={toRemove} onClose={() => setToRemove(undefined)} />
      )}
    </SourcePage>
  );
}
