import { useTranslation } from 'react-i18next';
import type { AnswerOf } from '#contract/call.ts';
import { DNS_THREAT_COUNTS, listDnsThreats } from '#contract/calls/dnsfilter.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { ListPage } from '../frame/list-page.tsx';
import { countColumn, siteColumn } from '../frame/table-columns.ts';
import classes from './threats-page.module.css';

type Row = AnswerOf<typeof listDnsThreats>['threats'][number];

export function ThreatsPage() {
  const { t } = useTranslation();
  const counts = useFeature('dnsfilter-details')
    ? ([...DNS_THREAT_COUNTS, 'other'] as const)
    : DNS_THREAT_COUNTS;
  const list = usePagedList<typeof listDnsThreats, Row>({
    call: listDnsThreats,
    rows: (answer) => answer.threats,
    columns: [
      siteColumn(300),
      ...counts.map((count) => countColumn(count, t(`dnsFilterPages.counts.${count}`))),
    ],
  });

  return (
    <div className={classes.dense}>
      <ListPage
        list={list}
        rowsAreSites
        description={t('dnsFilterPages.threats')}
        emptyTitle={t('dnsFilterPages.noThreats')}
      />
    </div>
  );
}
