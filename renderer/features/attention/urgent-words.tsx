import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { Urgent } from '#contract/calls/attention.ts';
import type { Spell } from '#contract/calls/findings.ts';
import { besideHotel } from '#contract/finding-words.ts';
import { findingsAddress } from '#renderer/shared/findings/addresses.ts';
import { addressOfSpell, findingLine } from '#renderer/shared/findings/finding-line.ts';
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

export default function UrgentWords({
  isOneHotel,
  ...words
}: WordsProps & { isOneHotel: boolean; tag?: string }) {
  return isOneHotel ? <HotelWords {...words} /> : <GroupWords {...words} />;
}
