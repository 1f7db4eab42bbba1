import { useTranslation } from 'react-i18next';
import { Score } from '#renderer/shared/scores/score.tsx';
import classes from './score-card.module.css';

const CIRCLES = 15;
const RADIUS = 43;

/** Clockwise from the top. */
const CENTRES = Array.from({ length: CIRCLES }, (_, index) => {
  const angle = (2 * Math.PI * index) / CIRCLES;
  return { cx: RADIUS * Math.sin(angle), cy: -RADIUS * Math.cos(angle) };
});

export function ScoreRing({ value, isProvisional }: { value: number | null; isProvisional?: boolean }) {
  const { t } = useTranslation();
  const filled = Math.round(((value ?? 0) / 100) * CIRCLES);
  return (
    <div className={classes.ring} data-provisional={isProvisional}>
      {/* oxlint-disable-next-line jsx-a11y/prefer-tag-over-role */}
      <svg viewBox="-50 -50 100 100" role="img" aria-label={t('dashboard.circles', { filled, all: CIRCLES })}>
        {CENTRES.map((centre, index) => (
          <circle key={centre.cx} r={6} data-filled={index < filled} {...centre} />
        ))}
      </svg>
      <Score value={value} />
    </div>
  );
}
