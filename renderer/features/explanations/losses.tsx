import { Badge, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { SourceCategory } from '#contract/calls/dashboard.ts';
import type { Explanation, Loss } from '#contract/calls/explanations.ts';
import { isManual } from '#contract/catalogue/index.ts';
import { wordCap, wordLoss } from '#contract/explanation-words.ts';
import { balanceLosses, FULL_MARKS, totalOf } from '#contract/breakdown.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { today } from '#renderer/shared/days.ts';
import { formatDate, formatDateTime } from '#renderer/shared/format.ts';
import { ProvisionalMark } from '#renderer/shared/scores/marks.tsx';
import { CoverageMark } from '#renderer/shared/scores/record-marks.tsx';
import { firstNames } from '#renderer/shared/sources/source-names.ts';
import classes from './explanation.module.css';
import { Findings } from './findings.tsx';
import { Balance, Breakdown, Line, Lines } from './breakdown.tsx';
import type { Hotel } from './question.ts';

const MOST_PER_SOURCE = 3;

function SourceHeading({
  source,
  arrived_at,
  stale,
  isMean,
}: Explanation['sources'][number] & { isMean: boolean }) {
  const { t } = useTranslation();
  const time = formatDateTime(arrived_at).slice(0, -':SS'.length);
  return (
    <div className={classes.source}>
      <h4>{t(`sources.${source}`)}</h4>
      {stale && (
        <Badge color="yellow" size="sm">
          {isMean ? t('explanation.partlyStale') : t('explanation.stale')}
        </Badge>
      )}
      {!isManual(source) && !isMean && <span>{t('explanation.arrived', { time })}</span>}
    </div>
  );
}

function NotMeasured({ categories = [], isMean }: { categories?: SourceCategory[]; isMean: boolean }) {
  const { t } = useTranslation();
  const names = categories.map(({ source, category }) => t(`categories.${source}.${category}`));
  if (names.length === 0) return null;
  return (
    <Text className={classes.nothing}>
      {names.length === 1
        ? t(isMean ? 'notMeasured.atSomeHotels' : 'notMeasured.line', { name: names[0] })
        : t(isMean ? 'notMeasured.severalAtSomeHotels' : 'notMeasured.lineSeveral', {
            names: firstNames(names),
          })}
    </Text>
  );
}

interface Props {
  explanation: Explanation & { day: string; score: number };
  hotel: Hotel | null;
  hotelsBehind: (loss: Loss) => ReactNode;
}

export function Losses({ explanation, hotel, hotelsBehind }: Props) {
  const { t } = useTranslation();
  const { day, score, coverage, provisional } = explanation;
  const { losses, bonus, capped } = balanceLosses(explanation, score);
  const isToday = day === today();
  const hasFindings = useFeature('fixes') && isToday;
  const sources = explanation.sources
    .map((entry) => ({ ...entry, lines: losses.filter(({ source }) => source === entry.source) }))
    .toSorted((one, other) => totalOf(one.lines) - totalOf(other.lines));

  function detailsOf(loss: Loss) {
    if (!hotel) return hotelsBehind(loss);
    const { source, criterion } = loss;
    const canList = hasFindings && !isManual(source);
    return canList && <Findings pid={hotel.pid} source={source} criterion={criterion} />;
  }

  const about = (
    <>
      {coverage !== null && <CoverageMark coverage={coverage} />}
      {provisional && <ProvisionalMark />}
      {hotel && !isToday && t('explanation.findingsToday')}
    </>
  );
  return (
    <Breakdown title={t('why.losses')} about={about}>
      <Balance label={t('why.fullMarks')} score={FULL_MARKS} />
      {sources.map(({ lines, ...entry }) => (
        <div key={entry.source}>
          <SourceHeading {...entry} isMean={!hotel} />
          <NotMeasured
            categories={explanation.not_measured?.filter(({ source }) => source === entry.source)}
            isMean={!hotel}
          />
          {lines.length === 0 && (
            <Text className={classes.nothing}>
              {t(entry.is_weightless ? 'explanation.weightless' : 'explanation.nothingLost')}
            </Text>
          )}
          <Lines
            lines={lines}
            most={MOST_PER_SOURCE}
            wordRest={(count) => t('why.smallerLosses', { count })}
            renderLine={(loss) => (
              <Line key={loss.criterion} points={loss.points} details={detailsOf(loss)}>
                {wordLoss(t, loss)}
              </Line>
            )}
          />
        </div>
      ))}
      <div className={classes.result}>
        {bonus !== 0 && <Line points={bonus}>{t('why.causes.bonus')}</Line>}
        {capped !== 0 && <Line points={capped}>{wordCap(t, explanation.cap)}</Line>}
        <Balance label={t('why.scoreOn', { day: formatDate(day) })} score={score} />
      </div>
    </Breakdown>
  );
}
