import { Card, Title } from '@mantine/core';
import { useId } from 'react';
import { useTranslation } from 'react-i18next';
import type { Evidence, Requirement } from '#contract/calls/evidence.ts';
import { wordLimit, wordSupport, wordTitle } from '#contract/evidence-words.ts';
import { numbersOf } from '#contract/requirements.ts';
import { formatDate } from '#renderer/shared/format.ts';
import classes from './evidence.module.css';
import { GapLine } from './gap-line.tsx';
import { StatusBadge } from './status-badge.tsx';

interface Props {
  requirement: Requirement;
  evidence: Evidence;
  allHotels?: { tag?: string };
}

export function RequirementCard(props: Props) {
  const { t } = useTranslation();
  const { requirement, evidence } = props;
  const { status, gaps } = requirement;
  const support = wordSupport({ t, formatDay: formatDate }, requirement, evidence);
  const headingId = useId();

  return (
    <Card component="section" aria-labelledby={headingId} className={classes.card}>
      <div className={classes.head}>
        <Title order={2} id={headingId}>
          {wordTitle(t, requirement, evidence)}
        </Title>
        <div>
          {numbersOf(requirement).map((numbers) => (
            <p key={numbers}>{numbers}</p>
          ))}
        </div>
        <StatusBadge status={status} />
      </div>
      <div>
        <h3>{t('evidence.supports')}</h3>
        <ul className={classes.lines}>
          {support.length === 0 && <li>{t('evidence.nothingSupports')}</li>}
          {support.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
        <p className={classes.limit}>
          <strong>{t('evidence.doesNotShow')}</strong> {wordLimit(t, requirement, evidence)}
        </p>
      </div>
      <div>
        <h3>{t('evidence.gapsTitle')}</h3>
        <ul className={classes.lines}>
          {gaps.length === 0 && <li>{t('evidence.noGapsFound')}</li>}
          {gaps.map((gap) => (
            <GapLine key={`${gap.kind} ${gap.source}`} gap={gap} {...props} />
          ))}
        </ul>
      </div>
    </Card>
  );
}
