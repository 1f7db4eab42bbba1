import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Explanation, Reason } from '#contract/calls/explanations.ts';
import type { WeightNote } from '#contract/calls/weight-history.ts';
import { wordContext, wordReason } from '#contract/explanation-words.ts';
import { balance } from '#contract/breakdown.ts';
import { Empty } from '#renderer/shared/components/states.tsx';
import { formatDate } from '#renderer/shared/format.ts';
import classes from './explanation.module.css';
import { Balance, Breakdown, Line, Lines } from './breakdown.tsx';
import type { Question } from './question.ts';

const MOST_REASONS = 8;

function ReasonLine({ reason, details }: { reason: Reason; details: ReactNode }) {
  const { t } = useTranslation();
  return (
    <Line points={reason.points} details={details}>
      {wordReason(t, reason)}
      <small>{wordContext(t, reason)}</small>
    </Line>
  );
}

function WeightChange({ at, author, reason }: WeightNote) {
  const { t } = useTranslation();
  const what = t('explanation.weightsChanged', { day: formatDate(at) });
  return (
    <Text className={classes.nothing} style={{ overflowWrap: 'anywhere' }}>
      {[what, author, reason].filter(Boolean).join(' · ')}
    </Text>
  );
}

interface Props {
  explanation: Explanation & { day: string; score: number };
  question: Question;
  hotelsBehind: (reason: Reason) => ReactNode;
}

export function Reasons({
  explanation: { day, score, from, changes, cap, capped, weight_changes = [] },
  question,
  hotelsBehind,
}: Props) {
  const { t } = useTranslation();
  if (!from) {
    return (
      <Breakdown title={t('why.reasonsTitle')} about={null}>
        <Empty title={t('why.noEarlierScore')} hint={t('explanation.noEarlierScoreHint')} />
      </Breakdown>
    );
  }

  const reasons = balance(from.score, changes, score);
  const isAsAsked = from.day === question.from && day === question.to;
  return (
    <Breakdown
      title={t('why.reasonsTitle')}
      about={isAsAsked ? t('explanation.largestFirst') : t('explanation.nearestDays')}
    >
      <Balance label={t('why.scoreOn', { day: formatDate(from.day) })} score={from.score} />
      {reasons.length === 0 && <Text className={classes.nothing}>{t('why.unmoved')}</Text>}
      <Lines
        lines={reasons}
        most={MOST_REASONS}
        wordRest={(count) => t('why.smallerReasons', { count })}
        renderLine={(reason) => (
          <ReasonLine
            key={[
              reason.kind,
              reason.source,
              reason.criterion,
              reason.category,
              reason.false_positive,
            ].join()}
            reason={reason}
            details={hotelsBehind(reason)}
          />
        )}
      />
      {weight_changes.map((change) => (
        <WeightChange key={change.version} {...change} />
      ))}
      {cap !== null && capped > 0 && (
        <Text className={classes.nothing}>{t('explanation.heldByCap', { cap })}</Text>
      )}
      <div className={classes.result}>
        <Balance label={t('why.scoreOn', { day: formatDate(day) })} score={score} />
      </div>
    </Breakdown>
  );
}
