import type { TFunction } from 'i18next';
import { CHANGE_SPANS, type HotelRow } from '#contract/calls/hotels.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { NameCell, ScoreCell } from './hotel-cells.tsx';
import classes from './hotels.module.css';
import { SourceMarks } from './source-marks.tsx';
import { Sparkline } from './sparkline.tsx';
import { AgentsCell, CapNote, ChangeCell, CoverageCell, FindingsCell, PeersCell } from './table-cells.tsx';

function NameAndTags({ hotel }: { hotel: HotelRow }) {
  const tags = Object.values(hotel.tags).join(' · ');
  return (
    <div className={classes.identity}>
      <NameCell hotel={hotel} />
      <div className={classes.note} title={tags}>
        {tags}
      </div>
    </div>
  );
}

/** What is on fire comes first, then what is not watched, since a narrow window scrolls the rest away. */
export function tableColumns(t: TFunction, peersBy: string | undefined): Column<HotelRow>[] {
  const peers: Column<HotelRow> = {
    key: 'peers',
    title: t('hotelList.columns.peers'),
    align: 'right',
    value: (hotel) => hotel.peers?.median,
    render: (hotel) => <PeersCell hotel={hotel} />,
  };
  return [
    {
      key: 'name',
      title: t('hotelList.columns.name'),
      value: ({ name }) => name,
      render: (hotel) => <NameAndTags hotel={hotel} />,
    },
    {
      key: 'overall',
      title: t('hotelList.columns.overall'),
      align: 'right',
      value: ({ overall }) => overall,
      render: (hotel) => (
        <>
          <ScoreCell hotel={hotel} />
          <CapNote hotel={hotel} />
        </>
      ),
    },
    ...(['urgent', 'overdue'] as const).map((kind): Column<HotelRow> => ({
      key: kind,
      title: t(`hotelList.columns.${kind}`),
      align: 'right',
      value: (hotel) => hotel[kind],
      render: (hotel) => <FindingsCell hotel={hotel} kind={kind} />,
    })),
    {
      key: 'coverage',
      title: t('hotelList.columns.coverage'),
      align: 'right',
      value: ({ coverage }) => coverage,
      render: (hotel) => <CoverageCell hotel={hotel} />,
    },
    {
      key: 'sources',
      title: t('hotelList.columns.sources'),
      value: ({ sources }) => sources.length,
      render: ({ sources }) => <SourceMarks sources={sources} />,
    },
    {
      key: 'agents',
      title: t('hotelList.columns.agents'),
      align: 'right',
      value: ({ agents }) => agents,
      render: (hotel) => <AgentsCell hotel={hotel} />,
    },
    ...CHANGE_SPANS.map((days): Column<HotelRow> => ({
      key: `change_${days}`,
      title: t('hotelList.columns.change', { days }),
      align: 'right',
      value: (hotel) => hotel[`change_${days}`],
      render: (hotel) => <ChangeCell hotel={hotel} points={hotel[`change_${days}`]} />,
    })),
    {
      key: 'sparkline',
      visibleFrom: 'xl',
      title: t('hotelList.columns.sparkline'),
      render: ({ sparkline }) => <Sparkline scores={sparkline} />,
    },
    ...(peersBy ? [peers] : []),
  ];
}
