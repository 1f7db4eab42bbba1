import { useTranslation } from 'react-i18next';
import { formatPercent } from '#renderer/shared/format.ts';
import classes from './hotels.module.css';
import { HEIGHT, sparklinePath, WIDTH } from './sparkline-path.ts';

export function Sparkline({ scores }: { scores: (number | null)[] }) {
  const { t } = useTranslation();
  const known = scores.filter((score) => score !== null);
  if (known.length === 0) return null;

  const name = t('hotelList.sparkline', {
    count: known.length,
    days: scores.length,
    first: formatPercent(known[0]),
    last: formatPercent(known.at(-1)),
    lowest: formatPercent(Math.min(...known)),
  });
  return (
    <svg role="img" width={WIDTH} height={HEIGHT} className={classes.sparkline}>
      <title>{name}</title>
      <path d={sparklinePath(scores)} />
    </svg>
  );
}
