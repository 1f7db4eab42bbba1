import { VisuallyHidden } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { useMyAttestations } from '#renderer/shared/attestations/use-counts.ts';
import { useMyOpenTasks } from '#renderer/shared/tasks/use-open-tasks.ts';
import classes from './shell.module.css';

const MOST_SHOWN = 99;

/** The user's open tasks and attestations, on the sidebar's entry. */
export function TaskCount() {
  const { t } = useTranslation();
  const { data, error: tasksError } = useMyOpenTasks();
  const attestations = useMyAttestations();
  const [tasks, overdue] = [data?.total ?? 0, data?.sums.overdue ?? 0];
  const count = tasks + attestations.count;
  const error = tasksError ?? attestations.error;
  if (count === 0 && !error) return null;

  const figure = count > MOST_SHOWN ? `${MOST_SHOWN}+` : count;
  const words = [
    tasks > 0 && t(overdue > 0 ? 'navigation.myLateTasks' : 'navigation.myTasks', { count: tasks, overdue }),
    attestations.count > 0 && t('navigation.myAttestations', { count: attestations.count }),
  ];
  return (
    <>
      <span
        className={classes.count}
        data-figure={error ? '?' : figure}
        data-late={overdue > 0 || attestations.isLate || undefined}
        aria-hidden
      />
      <VisuallyHidden>
        {error ? t('navigation.tasksUncounted') : words.filter(Boolean).join('. ')}
      </VisuallyHidden>
    </>
  );
}
