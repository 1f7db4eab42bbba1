import { UnstyledButton } from '@mantine/core';
import { IconArrowDown, IconArrowUp } from '@tabler/icons-react';
import type { MouseEventHandler } from 'react';
import { useTranslation } from 'react-i18next';
import type { HeatCategory, HeatCell } from '#contract/calls/hotels.ts';
import { findingsAddress } from '#renderer/shared/findings/addresses.ts';
import { formatPercent } from '#renderer/shared/format.ts';
import type { Sorting } from '#renderer/shared/table/columns.ts';
import { HeatTile, wordCell } from './heat-cell.tsx';
import classes from './heat-map.module.css';
import { wordCategory } from './words.ts';

export type HeatSorting = Pick<Sorting, 'sort' | 'setSort'>;

const keyOf = ({ source, category }: HeatCategory) => `${source}:${category}`;

function SortHeader({ column, title, sorting }: { column: string; title: string; sorting: HeatSorting }) {
  const order = { [column]: 'ascending', [`-${column}`]: 'descending' } as const;
  const current = order[sorting.sort ?? ''];
  const Arrow = current === 'ascending' ? IconArrowUp : IconArrowDown;
  return (
    <th scope="col" aria-sort={current}>
      <UnstyledButton
        className={classes.sorter}
        title={title}
        tabIndex={column === 'name' ? 0 : -1}
        onClick={() => sorting.setSort(current === 'ascending' ? `-${column}` : column)}
      >
        <span>{title}</span>
        {current && <Arrow size={12} aria-hidden />}
      </UnstyledButton>
    </th>
  );
}

interface Props {
  categories: HeatCategory[];
  /** Of the overall scores. */
  mean: number | null;
  tag?: string;
  sorting: HeatSorting;
  onFollow: MouseEventHandler<HTMLAnchorElement>;
}

/** A mean looks stale once half of its hotels are. */
function meanCell({ mean, hotels, stale }: HeatCategory): HeatCell {
  if (mean === null) return { score: null, state: 'unused' };
  return { score: mean, state: stale >= hotels / 2 ? 'stale' : 'fresh' };
}

function Mean({ of, tag, onFollow }: Pick<Props, 'tag' | 'onFollow'> & { of: HeatCategory }) {
  const { t } = useTranslation();
  const { source, category, mean, hotels } = of;
  const cell = meanCell(of);
  const link = {
    href: findingsAddress({ tag, source, category }),
    title: t('heatMap.meanOf', { category: wordCategory(t, of), value: wordCell(t, cell), count: hotels }),
    onClick: onFollow,
  };
  return (
    <td>
      <HeatTile cell={cell} tabIndex={-1} {...(mean !== null && link)} />
      <div className={classes.basis}>{t('heatMap.hotels', { count: hotels })}</div>
    </td>
  );
}

export function HeatMapHead({ categories, mean, sorting, tag, onFollow }: Props) {
  const { t } = useTranslation();
  const sources = [...new Set(categories.map(({ source }) => source))];
  return (
    <thead>
      <tr className={classes.sources}>
        <td aria-hidden />
        <td aria-hidden />
        {sources.map((source) => (
          <th
            key={source}
            scope="colgroup"
            colSpan={categories.filter((each) => each.source === source).length}
          >
            <div title={t(`sources.${source}`)}>{t(`sources.${source}`)}</div>
          </th>
        ))}
      </tr>
      <tr className={classes.titles}>
        <SortHeader column="name" title={t('hotelList.columns.name')} sorting={sorting} />
        <SortHeader column="overall" title={t('hotelList.columns.overall')} sorting={sorting} />
        {categories.map((category) => (
          <SortHeader
            key={keyOf(category)}
            column={keyOf(category)}
            title={wordCategory(t, category)}
            sorting={sorting}
          />
        ))}
      </tr>
      <tr className={classes.means}>
        <th scope="row">
          <div tabIndex={-1}>{t('heatMap.mean')}</div>
          <div className={classes.basis}>{t('heatMap.meanHint')}</div>
        </th>
        <td className={classes.overall}>
          <div tabIndex={-1}>{formatPercent(mean)}</div>
        </td>
        {categories.map((category) => (
          <Mean key={keyOf(category)} of={category} tag={tag} onFollow={onFollow} />
        ))}
      </tr>
    </thead>
  );
}
