import { Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { AnswerOf } from '#contract/call.ts';
import { listDnsRequests } from '#contract/calls/dnsfilter.ts';
import { pathOf } from '#renderer/shared/api/client.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { formatCount } from '#renderer/shared/format.ts';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { ListPage } from '../frame/list-page.tsx';
import { countColumn } from '../frame/table-columns.ts';

type Row = AnswerOf<typeof listDnsRequests>['requests'][number];

const params = { provider: 'dnsfilter' } as const;
const listRequests = { ...listDnsRequests, path: pathOf(listDnsRequests, { params }) };

/** Over every site, however few are on screen. A plain v1 server sends no sum, but the whole list. */
function useTotalRequests() {
  const query = useFeature('paging') ? { limit: 1 } : undefined;
  const { data } = useCall(listDnsRequests, { params, query });
  return data?.total_requests ?? data?.requests.reduce((sum, row) => sum + row.total_requests, 0);
}

export function RequestsPage() {
  const { t } = useTranslation();
  const totalRequests = useTotalRequests();
  const list = usePagedList<typeof listRequests, Row>({
    call: listRequests,
    rows: (answer) => answer.requests,
    columns: [
      { key: 'pid', title: t('common.id'), value: ({ pid }) => pid, width: 72 },
      { key: 'name', title: t('integrations.columns.name'), value: ({ name }) => name, maxWidth: 480 },
      countColumn('total_requests', t('dnsFilterPages.totalRequests')),
      countColumn('blocked', t('dnsFilterPages.counts.blocked')),
    ],
  });

  return (
    <ListPage
      list={list}
      rowsAreSites
      description={t('dnsFilterPages.requests')}
      actions={
        <Text size="sm" fw={600} mr="xs" className="figures">
          {t('dnsFilterPages.requestsInAll', { total: formatCount(totalRequests) })}
        </Text>
      }
    />
  );
}
