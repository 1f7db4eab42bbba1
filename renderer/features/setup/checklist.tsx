import { Button, Group, Progress, Text, ThemeIcon } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { getSetup, SETUP_STEPS, type SetupStep } from '#contract/calls/setup.ts';
import { entryOf, type SourceId } from '#contract/catalogue/index.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { Section } from '#renderer/shared/components/section.tsx';
import { Loaded } from '#renderer/shared/components/states.tsx';
import { ExpectedSourcesButton } from '#renderer/shared/sources/expected-sources-button.tsx';
import classes from './checklist.module.css';

const screensOf = (sourceToLink: SourceId | null): Record<Exclude<SetupStep, 'expected'>, string> => ({
  hotels: '/properties/new',
  source: '/api',
  links: sourceToLink ? `/api/${entryOf(sourceToLink).slug}/sites` : '/api',
  tags: '/properties',
  machines: '/properties',
  people: '/users/new',
});

interface StepProps {
  step: SetupStep;
  done: SetupStep[];
  sourceToLink: SourceId | null;
}

function Step({ step, done, sourceToLink }: StepProps) {
  const { t } = useTranslation();
  const isDone = done.includes(step);
  const isNext = step === SETUP_STEPS.find((each) => !done.includes(each));
  const button = {
    variant: isNext ? 'filled' : isDone ? 'subtle' : 'default',
    size: 'xs',
    children: t(`setup.steps.${step}.action`),
  };
  return (
    <li className={classes.step}>
      <ThemeIcon variant="light" color={isDone ? 'green' : 'gray'} radius="xl" size={28} fz="sm" fw={600}>
        {isDone ? <IconCheck size={16} title={t('setup.done')} /> : SETUP_STEPS.indexOf(step) + 1}
      </ThemeIcon>
      <Group justify="space-between" gap="xs" flex={1}>
        <div className={classes.words}>
          <Text fw={600} c={isDone ? 'dimmed' : undefined}>
            {t(`setup.steps.${step}.title`)}
          </Text>
          <Text size="sm" c="dimmed">
            {t(`setup.steps.${step}.hint`)}
          </Text>
        </div>
        {step === 'expected' ? (
          <ExpectedSourcesButton {...button} />
        ) : (
          <Button component={Link} to={screensOf(sourceToLink)[step]} {...button} />
        )}
      </Group>
    </li>
  );
}

/** What an admin has left to do, ticked from the group's real state. */
export function Checklist() {
  const { t } = useTranslation();
  const query = useCall(getSetup);
  return (
    <Section
      title={t('setup.title')}
      description={t('setup.about')}
      padding="lg"
      className={classes.checklist}
    >
      <Loaded query={query}>
        {({ done, source_to_link }) => (
          <>
            <Group gap="sm" mb="sm" wrap="nowrap">
              <Progress value={(100 * done.length) / SETUP_STEPS.length} size={6} flex={1} aria-hidden />
              <Text size="xs" c="dimmed" className="figures">
                {t('setup.progress', { done: done.length, all: SETUP_STEPS.length })}
              </Text>
            </Group>
            <ol className={classes.steps}>
              {SETUP_STEPS.map((step) => (
                <Step key={step} step={step} done={done} sourceToLink={source_to_link} />
              ))}
            </ol>
          </>
        )}
      </Loaded>
    </Section>
  );
}
