import { IconClockExclamation, IconPlayerPause } from '@tabler/icons-react';
import type { TFunction } from 'i18next';
import type { ComponentProps } from 'react';
import { useTranslation } from 'react-i18next';
import type { HeatCell } from '#contract/calls/hotels.ts';
import { formatCount } from '#renderer/shared/format.ts';
import classes from './heat-map.module.css';

/** The score from which each shade begins, best first. */
const SHADES = [
  { shade: 'strong', from: 90 },
  { shade: 'fair', from: 75 },
  { shade: 'weak', from: 50 },
  { shade: 'poor', from: 0 },
];

const AGE_ICONS: Partial<Record<HeatCell['state'], typeof IconPlayerPause>> = {
  stale: IconClockExclamation,
  paused: IconPlayerPause,
};

/** Rounded down, so that only a category with nothing wrong reads 100. The margin absorbs floating point's error. */
const shownScore = (score: number) => Math.floor(score + 1e-9);

const shadeOf = (score: number) => SHADES.find(({ from }) => shownScore(score) >= from)?.shade;

export function wordCell(t: TFunction, { score, state }: HeatCell): string {
  if (score === null) return t(`heatMap.without.${state}`);
  const shown = formatCount(shownScore(score));
  return state === 'fresh' ? shown : `${shown} (${t(`hotelList.states.${state}`)})`;
}

type Props = ComponentProps<'a'> & { cell: HeatCell };

/** Only a fresh score has a shade. Everything else is hatched, so that it cannot pass for good news. */
export function HeatTile({ cell: { score, state }, children, ...anchor }: Props) {
  const { t } = useTranslation();
  const Age = AGE_ICONS[state];
  const shade = score !== null && state === 'fresh' ? shadeOf(score) : undefined;
  return (
    <a className={classes.tile} data-shade={shade} data-state={state} {...anchor}>
      {Age && <Age size={13} aria-hidden />}
      {children ?? (score === null ? t(`heatMap.without.${state}`) : formatCount(shownScore(score)))}
    </a>
  );
}

export function HeatLegend() {
  const { t } = useTranslation();
  return (
    <div className={classes.legend} aria-hidden>
      {SHADES.toReversed().map(({ shade, from }, index, all) => (
        <HeatTile key={shade} cell={{ score: from, state: 'fresh' }}>
          {`${from}–${(all[index + 1]?.from ?? 101) - 1}`}
        </HeatTile>
      ))}
      <HeatTile cell={{ score: 0, state: 'stale' }}>{t('hotelList.states.stale')}</HeatTile>
      <HeatTile cell={{ score: 0, state: 'paused' }}>{t('hotelList.states.paused')}</HeatTile>
    </div>
  );
}
