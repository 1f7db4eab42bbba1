import type { WorkFigures } from '#contract/calls/trends.ts';
import type { Sheet } from '#server/outputs/reports/pdf/sheet.ts';
import { DASH } from '#server/outputs/reports/pdf/format.ts';
import { COLORS, NOTE } from '#server/outputs/reports/pdf/style.ts';
import type { BoardReport } from '../data/gather.ts';
import type { TasksDone } from '../data/tasks.ts';
import { drawCards, SMALL_CARDS, type Card } from '../pdf/cards.ts';
import { below, drawGap, drawText, drawTitle, type Area } from '../pdf/layout.ts';
import { drawWorkChart } from './work-chart.ts';

function wordDays({ t, format }: Sheet, count: number | null): string {
  if (count === null) return DASH;
  return count === 0
    ? t('board.work.underADay')
    : t('board.work.days', { count, days: format.number(count) });
}

function wordLateness({ t }: Sheet, { done, late }: TasksDone): string {
  if (done === 0) return '';
  return late > 0 ? t('board.work.lateTasks', { count: late }) : t('board.work.noLateTask');
}

function cardsOf(sheet: Sheet, work: WorkFigures, tasks: TasksDone): Card[] {
  const { t, format } = sheet;
  const { fixed, opened, fixed_on_time, fixed_late, on_time_share, median_days_to_fix } = work;
  const withDueDay = fixed_on_time + fixed_late;
  return [
    {
      label: t('board.work.fixed'),
      value: format.number(fixed),
      detail: t('board.work.opened', { count: opened }),
    },
    {
      label: t('board.work.timeToFix'),
      value: wordDays(sheet, median_days_to_fix),
      detail: fixed > 0 ? t('board.work.median') : t('board.work.nothingFixed'),
    },
    {
      label: t('board.work.onTime'),
      value: format.score(on_time_share === null ? null : 100 * on_time_share),
      detail: withDueDay > 0 ? t('board.work.ofDue', { count: withDueDay }) : t('board.work.noneDue'),
    },
    {
      label: t('board.work.tasks'),
      value: format.number(tasks.done),
      detail: wordLateness(sheet, tasks),
    },
  ];
}

export function drawWork(sheet: Sheet, whole: Area, { trends, tasks, span }: BoardReport): void {
  const { t, format } = sheet;
  const { total, backlog, whole_from } = trends.work;
  const area = drawTitle(sheet, whole, t('board.work.title'));
  const ledger = { date: format.date(whole_from) };
  if (!total) {
    drawGap(sheet, area, t('board.work.noLedger', ledger));
    return;
  }

  const wasWatched = trends.group.points.some(({ scored }) => scored > 0);
  if (!wasWatched && total.opened + total.fixed + tasks.done === 0) {
    drawGap(sheet, area, t('board.work.nothingWatched'));
    return;
  }

  let rest = drawCards(sheet, area, cardsOf(sheet, total, tasks), SMALL_CARDS);
  if (total.from > span.first)
    rest = drawText(sheet, rest, t('board.work.partLedger', ledger), { ...NOTE, color: COLORS.warning });
  if (backlog && backlog.open > 0) {
    const text = t('board.work.backlog', { count: backlog.open, overdue: backlog.overdue });
    rest = drawText(sheet, rest, text, NOTE, 1);
  }
  drawWorkChart(sheet, below(rest, 5), trends.work);
}
