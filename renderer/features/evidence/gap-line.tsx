import { Anchor } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { Evidence, Gap, Requirement } from '#contract/calls/evidence.ts';
import { wordExtent, wordGap, wordPart } from '#contract/evidence-words.ts';
import classes from './evidence.module.css';
import { gapAddress } from './gap-address.ts';

interface Props {
  gap: Gap;
  requirement: Requirement;
  evidence: Evidence;
  /** How another screen is narrowed to the same hotels. Chosen ones cannot be named to it. */
  allHotels?: { tag?: string };
}

function Hotels({ gap, requirement, evidence, allHotels }: Props) {
  const { t } = useTranslation();
  const names = new Map(evidence.hotels.map(({ pid, name }) => [pid, name]));
  const ofAll = allHotels && gap.hotels.length > 1 && gapAddress(requirement, gap, evidence.to, allHotels);
  return (
    <ul className={classes.hotels}>
      {ofAll && (
        <li>
          <Anchor component={Link} to={ofAll} inherit fw={600}>
            {t('evidencePage.allRows')}
          </Anchor>
        </li>
      )}
      {gap.hotels.map(({ pid, count }) => {
        const address = gapAddress(requirement, gap, evidence.to, { hotel: pid });
        const name = <bdi>{names.get(pid)}</bdi>;
        return (
          <li key={pid}>
            {address ? (
              <Anchor component={Link} to={address} inherit>
                {name}
              </Anchor>
            ) : (
              name
            )}
            <span className="figures">{wordPart(t, gap, count)}</span>
          </li>
        );
      })}
    </ul>
  );
}

/** Its hotels are drawn only once it is opened: a large group's gaps name thousands in all. */
export function GapLine(props: Props) {
  const { t } = useTranslation();
  const { gap, evidence } = props;
  const words = wordGap(t, gap, evidence);
  const [isOpen, setOpen] = useState(false);
  if (gap.hotels.length === 0) return <li className={classes.plainGap}>{words}</li>;

  return (
    <li>
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>
          {words} <span className={classes.extent}>({wordExtent(t, gap)})</span>
        </summary>
        {isOpen && <Hotels {...props} />}
      </details>
    </li>
  );
}
