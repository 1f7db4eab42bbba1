import { Accordion, Button, Card, Stack, Text, Title } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { FixList } from '#contract/calls/fixes.ts';
import type { Property } from '#contract/calls/properties.ts';
import { wordLoss } from '#contract/explanation-words.ts';
import { jobKeyOf } from '#contract/jobs.ts';
import { Section } from '#renderer/shared/components/section.tsx';
import { Steps } from '#renderer/shared/fixes/steps.tsx';
import { formatDecimal } from '#renderer/shared/format.ts';
import { sourceName } from '#renderer/shared/sources/source-names.ts';
import classes from './fixes.module.css';
import { JobAccordion } from './job-accordion.tsx';
import { QuestButton } from './quest-button.tsx';

const FIRST_SHOWN = 5;
const MORE_SHOWN = 50;

type Loss = FixList['unlisted'][number];

function LossItem({ hotel, loss, isOpen }: { hotel: Property; loss: Loss; isOpen: boolean }) {
  const { t } = useTranslation();
  const job = { ...loss, key: jobKeyOf(loss), rows: [] };
  return (
    <Accordion.Item value={job.key}>
      <Accordion.Control>
        <span className={classes.summary}>
          <Text span fw={600} className={classes.name}>
            {wordLoss(t, loss)}
          </Text>
          <Text span size="sm" c="dimmed" className={classes.name}>
            {sourceName(loss.source)}
          </Text>
          <Text span size="sm" fw={600} ml="auto" className="figures">
            {t('fixes.costs', { points: formatDecimal(loss.points) })}
          </Text>
        </span>
      </Accordion.Control>
      <Accordion.Panel>
        {isOpen && (
          <Stack gap="xs" align="flex-start">
            <Title order={4}>{t('fixes.steps')}</Title>
            <Steps job={job} />
            <QuestButton hotel={hotel} job={job} />
          </Stack>
        )}
      </Accordion.Panel>
    </Accordion.Item>
  );
}

/** What costs points though no finding names it, so that it can be neither ticked nor assigned. */
export function UnlistedLosses({ hotel, losses }: { hotel: Property; losses: Loss[] }) {
  const { t } = useTranslation();
  const [open, setOpen] = useState<string[]>([]);
  const [limit, setLimit] = useState(FIRST_SHOWN);
  return (
    <Section title={t('fixes.unlisted')} description={t('fixes.unlistedHint')}>
      <Card.Section>
        <JobAccordion value={open} onChange={setOpen}>
          {losses.slice(0, limit).map((loss) => (
            <LossItem key={jobKeyOf(loss)} hotel={hotel} loss={loss} isOpen={open.includes(jobKeyOf(loss))} />
          ))}
        </JobAccordion>
        {losses.length > limit && (
          <Button variant="subtle" size="xs" m="xs" onClick={() => setLimit(limit + MORE_SHOWN)}>
            {t('explanation.more', { left: losses.length - limit })}
          </Button>
        )}
      </Card.Section>
    </Section>
  );
}
