import { Anchor, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { listTrendHotels, type TrendHotel } from '#contract/calls/trends.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { Dialog } from '#renderer/shared/components/dialog.tsx';
import { Empty, Loaded } from '#renderer/shared/components/states.tsx';
import { formatDecimal } from '#renderer/shared/format.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { DataTable } from '#renderer/shared/table/data-table.tsx';
import { meanBetween, type Opened } from './lines.ts';
import { wordDays, type Stretch } from './words.ts';

interface Props {
  opened: Opened;
  /** The whole trend's, on which like for like depends. */
  range: Stretch;
  tag?: string;
  onClose: () => void;
}

/** The hotels behind a score or a cap's mark. */
export function HotelsDialog({ opened, range: { from, to }, tag, onClose }: Props) {
  const { t } = useTranslation();
  const { line, first, last, only = line.filters.only } = opened;
  const query = useCall(listTrendHotels, { query: { from, to, tag, first, last, ...line.filters, only } });
  const name = only === 'newly_capped' ? t('trends.behind.capped') : line.name;
  const title = t('trends.behind.title', { name, days: wordDays(t, first, last) });

  const days: Column<TrendHotel> = {
    key: 'days',
    title: t('trends.behind.days'),
    align: 'right',
    value: ({ days_scored }) => days_scored,
    render: (hotel) => t('trends.share', { part: hotel.days_scored, whole: hotel.days_counted }),
  };
  const columns: Column<TrendHotel>[] = [
    {
      key: 'name',
      title: t('findings.fields.hotel'),
      value: (hotel) => hotel.name,
      render: (hotel) =>
        hotel.is_sold ? (
          hotel.name
        ) : (
          <Anchor component={Link} to={`/dashboard?hotel=${hotel.pid}`} inherit>
            {hotel.name}
          </Anchor>
        ),
    },
    {
      key: 'score',
      title: t(first === last ? 'trends.behind.score' : 'trends.score.title'),
      align: 'right',
      value: ({ score }) => score,
      render: ({ score }) => (score === null ? t('hotelList.noScore') : formatDecimal(score)),
    },
    ...(first === last ? [] : [days]),
    { key: 'cap', title: t('trends.behind.cap'), align: 'right', value: ({ cap }) => cap },
  ];

  return (
    <Dialog title={title} size="lg" onClose={onClose}>
      <Loaded query={query}>
        {({ hotels }) =>
          hotels.length === 0 ? (
            <Empty title={t('trends.behind.none')} />
          ) : (
            <>
              {only !== 'newly_capped' && (
                <Text size="sm" mb="xs">
                  {t('trends.behind.summary', {
                    score: formatDecimal(meanBetween(line, first, last)),
                    scored: hotels.filter(({ score }) => score !== null).length,
                    count: hotels.length,
                  })}
                </Text>
              )}
              <div className="figures">
                <DataTable
                  label={title}
                  columns={columns}
                  rows={hotels}
                  rowKey={({ pid }) => pid}
                  itemType={t('trends.behind.itemType')}
                  maxHeight="55dvh"
                />
              </div>
            </>
          )
        }
      </Loaded>
    </Dialog>
  );
}
