import { IconAlertOctagonFilled } from '@tabler/icons-react';
import { lazy, Suspense } from 'react';
import { useTranslation } from 'react-i18next';
import { wordError } from '#renderer/shared/api/problem.ts';
import { Stale } from '#renderer/shared/components/states.tsx';
import { useUrgent } from '#renderer/shared/findings/use-urgent.ts';
import classes from './urgent-banner.module.css';

// Wording a finding takes a parser for its detail, which the first screen can do without.
const UrgentWords = lazy(() => import('./urgent-words.tsx'));

/** One red line on the dashboard: a hotel's worst urgent finding, or with no hotel, the count of them all. */
export function UrgentBanner({ hotel, tag }: { hotel: { pid: number } | null; tag?: string }) {
  const { t } = useTranslation();
  const { data, error, refetch } = useUrgent(hotel, tag);
  const worst = data?.findings[0];

  return (
    <>
      {worst && (
        <section aria-label={t('attention.banner.label')} className={classes.banner}>
          <IconAlertOctagonFilled size={18} aria-hidden />
          <div>
            <Suspense fallback={<strong>{t('attention.banner.urgent')}</strong>}>
              <UrgentWords isOneHotel={hotel !== null} urgent={data} worst={worst} tag={tag} />
            </Suspense>
          </div>
        </section>
      )}
      {error && <Stale onRetry={refetch}>{t('attention.banner.failed', { cause: wordError(error) })}</Stale>}
    </>
  );
}
