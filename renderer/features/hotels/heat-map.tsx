import { VisuallyHidden } from '@mantine/core';
import { memo, type MouseEvent, type MouseEventHandler, useCallback, useId, useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import type { HeatCategory, HeatRow } from '#contract/calls/hotels.ts';
import { findingsAddress } from '#renderer/shared/findings/addresses.ts';
import { HeatTile, wordCell } from './heat-cell.tsx';
import { HeatMapHead, type HeatSorting } from './heat-map-head.tsx';
import classes from './heat-map.module.css';
import type { HeatPart } from './heat-parts.ts';
import { NameCell, ScoreCell, UrgentCount } from './hotel-cells.tsx';
import { moveFocus } from './move-focus.ts';
import { wordCategory } from './words.ts';

interface RowProps {
  hotel: HeatRow;
  categories: HeatCategory[];
  /** The index of the first category's cell. */
  start: number;
  onFollow: MouseEventHandler<HTMLAnchorElement>;
}

const Row = memo(function Row({ hotel, categories, start, onFollow }: RowProps) {
  const { t } = useTranslation();
  return (
    <tr>
      <th scope="row">
        <NameCell hotel={hotel} tabIndex={-1}>
          {hotel.urgent > 0 && <UrgentCount hotel={hotel} />}
        </NameCell>
      </th>
      <td className={classes.overall}>
        <div tabIndex={-1}>
          <ScoreCell hotel={hotel} />
        </div>
      </td>
      {categories.map((column, index) => {
        const { source, category } = column;
        const cell = hotel.cells[start + index];
        if (!cell) return null;
        const name = t('heatMap.cell', {
          hotel: hotel.name,
          category: wordCategory(t, column),
          value: wordCell(t, cell),
        });
        // With no data there are no findings, and an empty list would read as all clear.
        const link = cell.score !== null && {
          href: findingsAddress({ hotel: hotel.pid, source, category }),
          'aria-label': name,
          onClick: onFollow,
        };
        return (
          <td key={`${source}:${category}`}>
            <HeatTile cell={cell} title={name} tabIndex={-1} {...link} />
          </td>
        );
      })}
    </tr>
  );
});

/** One handler for plain anchors, since thousands of the router's links are drawn again at each change of address. */
function useFollow() {
  const navigate = useNavigate();
  return useCallback(
    (event: MouseEvent<HTMLAnchorElement>) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
      event.preventDefault();
      void navigate(event.currentTarget.getAttribute('href') ?? '');
    },
    [navigate],
  );
}

interface Props {
  categories: HeatCategory[];
  /** The columns to show, by default all. */
  part?: HeatPart;
  hotels: HeatRow[];
  mean: number | null;
  tag?: string;
  sorting: HeatSorting;
}

export function HeatMap({ hotels, categories, part, ...head }: Props) {
  const { t } = useTranslation();
  const hintId = useId();
  const follow = useFollow();
  const { start = 0, end } = part ?? {};
  const shown = useMemo(() => categories.slice(start, end), [categories, start, end]);
  return (
    <div className={classes.scroller}>
      <VisuallyHidden id={hintId}>{t('heatMap.keys')}</VisuallyHidden>
      <table
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-to-interactive-role -- ARIA builds a grid on a table.
        role="grid"
        aria-label={t('hotelList.views.heat-map')}
        aria-describedby={hintId}
        className={classes.map}
        onKeyDown={moveFocus}
      >
        <HeatMapHead {...head} categories={shown} onFollow={follow} />
        <tbody>
          {hotels.map((hotel) => (
            <Row key={hotel.pid} hotel={hotel} categories={shown} start={start} onFollow={follow} />
          ))}
        </tbody>
      </table>
    </div>
  );
}
