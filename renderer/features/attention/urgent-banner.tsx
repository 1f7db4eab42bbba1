import { IconAlertOctagonFilled } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { Urgent } from '#contract/calls/attention.ts';
import type { Spell } from '#contract/calls/findings.ts';
import { besideHotel } from '#contract/finding-words.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import { Stale } from '#renderer/shared/components/states.tsx';
import { findingsAddress } from '#renderer/shared/findings/addresses.ts';
import { addressOfSpell, findingLine } from '#renderer/shared/findings/finding-line.ts';
import { useUrgent } from '#renderer/shared/findings/use-urgent.ts';
import { withTag } from '#renderer/shared/hotels/chosen-tag.ts';
import classes from './urgent-banner.module.css';

interface WordsProps {
  urgent: Urgent;
  worst: Spell;
}

const SpellLink = ({ spell, text }: { spell: Spell; text: string }) => (
  <Link to={addressOfSpell(spell)} className={classes.finding} title={text}>
    {text}
  </Link>
);

function HotelWords({ urgent: { total }, worst }: WordsProps) {
  const { t } = useTranslation();
  const { acknowledged, hotel } = worst;
  return (
    <>
      <strong>{t('attention.banner.urgent')}</strong>
      <SpellLink spell={worst} text={findingLine(besideHotel(worst))} />
      {total > 1 && (
        <Link to={findingsAddress({ hotel: hotel.pid, severity: 'urgent' })}>
          {t('attention.banner.more', { count: total - 1 })}
        </Link>
      )}
      <span className={classes.status} title={acknowledged?.note}>
        {acknowledged ? t('acknowledgement.by', { name: acknowledged.by }) : t('acknowledgement.awaited')}
      </span>
    </>
  );
}

function GroupWords({ urgent, worst, tag }: WordsProps & { tag?: string }) {
  const { t } = useTranslation();
  const { total, hotels, acknowledged } = urgent;
  const findings = t('attention.banner.count', { count: total });
  return (
    <>
      <Link to={withTag('/attention', tag)}>
        <strong>{t('attention.banner.atHotels', { findings, count: hotels })}</strong>
      </Link>
      <SpellLink
        spell={worst}
        text={t('attention.banner.worst', {
          hotel: worst.hotel.name,
          finding: findingLine(besideHotel(worst)),
        })}
      />
      <span className={classes.status}>{t('attention.banner.acknowledged', { acknowledged, total })}</span>
    </>
  );
}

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
            {hotel ? (
              <HotelWords urgent={data} worst={worst} />
            ) : (
              <GroupWords urgent={data} worst={worst} tag={tag} />
            )}
          </div>
        </section>
      )}
      {error && <Stale onRetry={refetch}>{t('attention.banner.failed', { cause: wordError(error) })}</Stale>}
    </>
  );
}
