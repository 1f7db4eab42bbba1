import { createPortal } from 'react-dom';
import { useTranslation } from 'react-i18next';
import type { Task, TaskFinding } from '#contract/calls/tasks.ts';
import { toChecklist } from '#contract/checklist.ts';
import { wordJob, wordSteps } from '#contract/jobs.ts';
import { formatDateTime } from '#renderer/shared/format.ts';
import { taskTitle, wordFixed, wordPoints } from '#renderer/shared/tasks/task-words.ts';
import classes from './printout.module.css';
import { useIsPrinted } from './use-is-printed.ts';
import {
  isTicked,
  remarksOn,
  termsOf,
  wordContext,
  wordFault,
  wordOutcome,
  wordPlace,
  wordStale,
} from './words.ts';

function markOf(finding: TaskFinding) {
  if (finding.closed_as) return finding.closed_as === 'fixed' ? '✓' : '–';
  return isTicked(finding) ? '✓' : '';
}

function Line({ finding, fix }: { finding: TaskFinding; fix?: number }) {
  const { t } = useTranslation();
  const context = wordContext(finding);
  return (
    <li className={classes.line}>
      <span className={classes.box}>{markOf(finding)}</span>
      <div>
        <strong>{wordFault(finding)}</strong>
        {context && ` · ${context}`}
        {remarksOn(finding).map(({ text }) => (
          <em key={text}>{text}</em>
        ))}
      </div>
      {finding.state !== 'closed' && (
        <span className={classes.aside}>
          {t(`severities.${finding.severity}`)} · {t('taskPage.seeFix', { number: fix })}
        </span>
      )}
    </li>
  );
}

interface Props {
  task: Task;
  /** When it was loaded. */
  asOf: number;
}

function Sheets({ task, asOf }: Props) {
  const { t } = useTranslation();
  const { places, jobs } = toChecklist(task.findings);
  const numbers = new Map(jobs.flatMap(({ rows }, index) => rows.map((row) => [row, index + 1])));
  const notices = task.status === 'open' ? task.stale_sources.map(wordStale) : [wordOutcome(task)];
  const about = [
    task.hotel.name,
    t('taskWords.numbered', { pid: task.pid }),
    ...(task.campaign ? [t('taskPage.campaign', { name: task.campaign.name })] : []),
  ];

  return (
    <article className={classes.printout}>
      <h1>{taskTitle(task)}</h1>
      <p>{about.join(' · ')}</p>
      <dl>
        {termsOf(task).map(({ label, value }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <p>{[wordPoints(task), wordFixed(task.counts), ...notices].join(' · ')}</p>
      {task.note && <blockquote>{task.note}</blockquote>}

      <h2>{t('fixes.steps')}</h2>
      {jobs.map((job, index) => (
        <section key={job.key}>
          <h3>{t('taskPage.numberedFix', { number: index + 1, title: wordJob(t, job) })}</h3>
          <ol>
            {wordSteps(t, job).map((step, line) => (
              <li key={line}>{step}</li>
            ))}
          </ol>
        </section>
      ))}

      <h2>{t('taskPage.checklist')}</h2>
      {places.map((place) => (
        <section key={place.key} className={classes.place}>
          <h3>{wordPlace(place)}</h3>
          <ul>
            {place.rows.map((finding) => (
              <Line key={finding.pid} finding={finding} fix={numbers.get(finding)} />
            ))}
          </ul>
        </section>
      ))}
      <footer>{t('taskPage.printFooter', { time: formatDateTime(asOf) })}</footer>
    </article>
  );
}

/** The task on paper, in place of the whole screen: every finding, whatever the screen has filtered or folded. */
export function Printout(props: Props) {
  return useIsPrinted() && createPortal(<Sheets {...props} />, document.body);
}
