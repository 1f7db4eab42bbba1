import { Stack } from '@mantine/core';
import { useState } from 'react';
import { getTrends } from '#contract/calls/trends.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { Loaded } from '#renderer/shared/components/states.tsx';
import { useTrendAddress } from './address.ts';
import { Controls } from './controls.tsx';
import { ScoreSection } from './score-section.tsx';
import classes from './trends.module.css';
import { WorkSection } from './work-section.tsx';

export default function TrendsView() {
  const address = useTrendAddress();
  const query = useCall(getTrends, { query: address.query }, { keepPrevious: true });
  const isBehind = query.isPlaceholderData;
  // Until the new answer comes, the old one keeps its own names and links.
  const [answered, setAnswered] = useState(address.query);
  if (!isBehind && (answered.by !== address.query.by || answered.tag !== address.query.tag))
    setAnswered(address.query);
  const shown = { ...address, query: isBehind ? answered : address.query };

  return (
    <>
      <Controls address={address} shown={query.data} />
      <Loaded query={query}>
        {(trends) => (
          <Stack className={classes.view} aria-busy={isBehind}>
            <ScoreSection trends={trends} address={shown} />
            <WorkSection trends={trends} address={shown} />
          </Stack>
        )}
      </Loaded>
    </>
  );
}
