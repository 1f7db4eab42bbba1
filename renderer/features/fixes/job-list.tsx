import { Accordion, Badge, Card, Group, Stack, Text, Title } from '@mantine/core';
import { memo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Finding } from '#contract/calls/findings.ts';
import type { Worth } from '#contract/calls/fixes.ts';
import type { Property } from '#contract/calls/properties.ts';
import { SEVERITIES } from '#contract/catalogue/index.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { DutyPanel } from '#renderer/shared/attestations/duty-panel.tsx';
import { detailOf, tallyOf } from '#renderer/shared/finding-detail.ts';
import { SeverityBadge } from '#renderer/shared/findings/severity-badge.tsx';
import { DueDate, isOverdue } from '#renderer/shared/fixes/due-date.tsx';
import { PointsBadge } from '#renderer/shared/fixes/gain.tsx';
import { titleOf } from '#renderer/shared/fixes/jobs.ts';
import { Steps } from '#renderer/shared/fixes/steps.tsx';
import { wordMinutes } from '#renderer/shared/fixes/word-minutes.ts';
import { formatChange, formatDate } from '#renderer/shared/format.ts';
import { FindingTable } from './finding-table.tsx';
import classes from './fixes.module.css';
import { JobAccordion } from './job-accordion.tsx';
import { firstDueOf, isUrgent, lastFadeOf, manualGroupOf, type Job } from './jobs.ts';
import { QuestButton } from './quest-button.tsx';
import { Tick } from './tick.tsx';
import { useTicks } from './ticks.ts';

function Points({ points, points_after_cap: later }: Worth) {
  const { t } = useTranslation();
  return (
    <Group component="span" gap="2px 8px" ml="auto" justify="flex-end" className="figures">
      {(points !== 0 || later === undefined) && <PointsBadge points={points} />}
      {later !== undefined && (
        <Text span size="sm" fw={600} ta="end">
          {t('fixes.pointsAfterCap', { points: formatChange(later) })}
        </Text>
      )}
    </Group>
  );
}

/** How many are overdue, or else when the first is due. */
function Lateness({ job }: { job: Job }) {
  const { t } = useTranslation();
  const count = job.rows.filter(isOverdue).length;
  const firstDue = firstDueOf(job);
  if (count === 0) return firstDue && <DueDate spell={firstDue} />;
  return (
    <Text span size="sm" c="red">
      {t('fixes.overdueCount', { count })}
    </Text>
  );
}

/** How many of its findings are ticked, and how many are in a task. */
function Counts({ job: { rows } }: { job: Job }) {
  const { t } = useTranslation();
  const ticks = useTicks();
  const ticked = rows.filter(({ id }) => ticks.ids.has(id)).length;
  const assigned = rows.filter(({ task }) => task).length;
  return (
    <>
      {assigned > 0 && (
        <Badge component="span" color="gray">
          {t('assign.count', { count: assigned })}
        </Badge>
      )}
      {ticked > 0 && <Badge component="span">{t('plan.ticked', { count: ticked })}</Badge>}
    </>
  );
}

function Summary({ job }: { job: Job }) {
  const { t } = useTranslation();
  const severity = SEVERITIES.find((each) => job.rows.some((row) => row.severity === each));
  const [first] = job.rows;
  const tally = first && tallyOf(first);
  const extent = tally ? detailOf(first) : t('fixes.findings', { count: job.rows.length });
  const minutes = (first?.minutes ?? 0) / (tally ?? 1);
  return (
    <span className={classes.summary}>
      <Text span fw={600} className={classes.name}>
        {titleOf(job)}
      </Text>
      <Text span size="sm" c="dimmed" className={classes.name}>
        {t(`sources.${job.source}`)} · {extent}
        {minutes ? ` · ${t('plan.perFix', { time: wordMinutes(minutes) })}` : null}
      </Text>
      {severity && <SeverityBadge severity={severity} />}
      {job.rows.some(({ cap }) => cap !== null) && (
        <Badge component="span" color="red">
          {t('fixes.caps')}
        </Badge>
      )}
      <Lateness job={job} />
      <Counts job={job} />
      {job.points !== undefined && <Points points={job.points} points_after_cap={job.points_after_cap} />}
      {job.points === undefined && !isUrgent(job) && (
        <Text span size="sm" ml="auto" className="figures">
          {t('fixes.goneOn', { date: formatDate(lastFadeOf(job)) })}
        </Text>
      )}
    </span>
  );
}

function WhatToDo({ hotel, job }: { hotel: Property; job: Job }) {
  const { t } = useTranslation();
  const groupPid = useFeature('attestations') && manualGroupOf(job);
  return (
    <Stack gap="xs" align="flex-start">
      <Title order={4}>{isUrgent(job) ? t('fixes.stepsNow') : t('fixes.steps')}</Title>
      <Steps job={job} />
      {groupPid ? <DutyPanel propertyPid={hotel.pid} group_pid={groupPid} /> : null}
      <QuestButton hotel={hotel} job={job} />
    </Stack>
  );
}

interface Props {
  hotel: Property;
  jobs: Job[];
  /** How many of the first are open to begin with. */
  opened?: number;
  onDispute: (finding: Finding) => void;
}

/** What is urgent is named first, and across the whole width, so that none of it is cut. */
function Panel({ hotel, job, onDispute }: Pick<Props, 'hotel' | 'onDispute'> & { job: Job }) {
  const steps = <WhatToDo hotel={hotel} job={job} />;
  const table = <FindingTable job={job} onDispute={onDispute} />;
  return isUrgent(job) ? (
    <Stack>
      {table}
      {steps}
    </Stack>
  ) : (
    <div className={classes.panel}>
      {steps}
      {table}
    </div>
  );
}

/** One line a criterion, which opens on its steps and its findings. Only open ones are rendered: some are long. */
export const JobList = memo(function JobList({ hotel, jobs, opened = 0, onDispute }: Props) {
  const { t } = useTranslation();
  const [open, setOpen] = useState(jobs.slice(0, opened).map(({ key }) => key));

  return (
    <Card.Section>
      <JobAccordion value={open} onChange={setOpen}>
        {jobs.map((job) => (
          <Accordion.Item key={job.key} value={job.key}>
            <Group gap={0} wrap="nowrap" pl={job.points === undefined ? 0 : 'md'} className={classes.head}>
              {job.points !== undefined && (
                <Tick label={t('fixes.tickJob', { name: titleOf(job) })} findings={job.rows} />
              )}
              <Accordion.Control>
                <Summary job={job} />
              </Accordion.Control>
            </Group>
            <Accordion.Panel>
              {open.includes(job.key) && <Panel hotel={hotel} job={job} onDispute={onDispute} />}
            </Accordion.Panel>
          </Accordion.Item>
        ))}
      </JobAccordion>
    </Card.Section>
  );
});
