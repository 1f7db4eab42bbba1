import { Card, Group, Text } from '@mantine/core';
import { useDidUpdate } from '@mantine/hooks';
import { useRef, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { FindingView } from '#contract/finding-view.ts';
import { FittedCard } from '#renderer/shared/components/fitted-card.tsx';
import { Loaded, Loading, type Loadable } from '#renderer/shared/components/states.tsx';
import { formatDate } from '#renderer/shared/format.ts';
import { PAGE_SIZE, TableFooter } from '#renderer/shared/table/table-footer.tsx';
import { exportView } from './export-view.ts';
import classes from './findings.module.css';
import { NoFindings } from './no-findings.tsx';
import { EarlyDayNotice } from './notices.tsx';
import { useIsPhone } from '#renderer/shared/use-is-phone.ts';
import { addressOf } from './view.ts';

interface Props<Row> {
  view: FindingView;
  pages: Loadable<{ answer: { total: number; whole_from: string }; rows: Row[] }> & {
    isBehind: boolean;
    isLoadingMore: boolean;
    loadMore: () => void;
  };
  /** What the rows are, in the plural. */
  itemType: string;
  wordTotal: (count: number) => string;
  /** What to know about that total. */
  aside?: string;
  /** Stands in for the rows where there are none, although findings match. */
  instead?: ReactNode;
  children: (rows: Row[]) => ReactNode;
}

const PlainCard = ({ children }: { children: ReactNode }) => <Card padding={0}>{children}</Card>;

/** The frame that the list and the groups share: their count, how far the history reaches, and the export. */
export function Results<Row>({ view, pages, itemType, wordTotal, aside, instead, children }: Props<Row>) {
  const { t } = useTranslation();
  const wholeFrom = pages.data?.answer.whole_from;
  const { as_of, opened_from, opened_to, closed_from, closed_to } = view;
  const earlyDay = [as_of, opened_from, closed_from, opened_to, closed_to].find(
    (day) => day && wholeFrom && day < wholeFrom,
  );
  const isEarly = earlyDay !== undefined;
  // On a phone the page scrolls, since the filters leave a fitted card no room.
  const Frame = useIsPhone() ? PlainCard : FittedCard;
  const rowsBox = useRef<HTMLDivElement>(null);
  const address = addressOf(view);
  // Another view starts at its top, where the most severe are. The table stays mounted, to keep the keyboard's focus.
  useDidUpdate(() => {
    rowsBox.current?.firstElementChild?.scrollTo({ top: 0 });
  }, [address]);
  const empty = pages.isBehind ? <Loading /> : instead || <NoFindings view={view} isEarly={isEarly} />;

  return (
    <>
      {earlyDay && wholeFrom && <EarlyDayNotice day={earlyDay} wholeFrom={wholeFrom} />}
      <Frame>
        <Loaded query={pages}>
          {({ answer: { total }, rows }) => (
            <>
              <Group justify="space-between" gap="0 1rem" className={classes.summary}>
                <Text component="output" size="sm">
                  {/* No "0 findings": only the empty state can tell whether anything was watched. */}
                  {total > 0 && <strong>{wordTotal(total)}</strong>}{' '}
                  <span className={classes.aside}>{aside}</span>
                </Text>
                <Text size="xs" c="dimmed">
                  {t('findings.history.wholeFrom', { day: formatDate(wholeFrom) })}
                </Text>
              </Group>
              {rows.length === 0 ? (
                empty
              ) : (
                <div ref={rowsBox} className={classes.rows} aria-busy={pages.isBehind}>
                  {children(rows)}
                </div>
              )}
              {rows.length > 0 && (
                <TableFooter
                  table={{ name: t('findings.title'), save: () => exportView(view) }}
                  paging={{
                    shown: rows.length,
                    total,
                    itemType,
                    pageSize: PAGE_SIZE,
                    loading: pages.isLoadingMore,
                    onLoadMore: pages.loadMore,
                  }}
                />
              )}
            </>
          )}
        </Loaded>
      </Frame>
    </>
  );
}
