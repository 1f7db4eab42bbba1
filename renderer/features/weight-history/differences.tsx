import { Anchor } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Difference } from '#contract/calls/weight-history.ts';
import { wordDifference } from '#contract/weight-words.ts';
import classes from './weight-history.module.css';

const FIRST_FEW = 5;

/** One line for each. An update of the product can bring dozens, so the rest are shown on request. */
export function Differences({ differences }: { differences: Difference[] }) {
  const { t } = useTranslation();
  const [isWhole, setWhole] = useState(false);
  const more = differences.length - FIRST_FEW;
  return (
    <div>
      <ul className={classes.differences}>
        {(isWhole ? differences : differences.slice(0, FIRST_FEW)).map((difference, index) => (
          <li key={index}>{wordDifference(t, difference)}</li>
        ))}
      </ul>
      {more > 0 && (
        <Anchor
          component="button"
          type="button"
          size="sm"
          aria-expanded={isWhole}
          onClick={() => setWhole(!isWhole)}
        >
          {isWhole ? t('attention.showFewer') : t('attention.showMore', { more })}
        </Anchor>
      )}
    </div>
  );
}
