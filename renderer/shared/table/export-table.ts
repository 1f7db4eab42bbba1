import { t } from 'i18next';
import { noteExport } from '#contract/calls/audit.ts';
import { send } from '../api/client.ts';
import { groupTimeZone } from '../api/meta.ts';
import { wordError } from '../api/problem.ts';
import { formatCount, formatDate } from '../format.ts';
import { saveAndOffer } from '../host/save-file.ts';
import { currentLanguage } from '../language.ts';
import { toast } from '../toast.tsx';
import type { Column } from './columns.ts';

/** The file is made in the window's memory. */
const MOST_EXPORTED_ROWS = 100_000;
const LONGEST_NOTED_NAME = 200;

export interface Exportable<Row> {
  /** For the file and the audit log. */
  name: string;
  columns: Column<Row>[];
  /** The rows that match, in the order shown, and how many match. It may stop after `most`. */
  loadAll: (most: number) => Promise<{ rows: Row[]; total: number }>;
}

/** The file is already saved by now, so a failure here must not read as a failed export. */
const note = (table: string, rows: number) =>
  send(noteExport, { body: { table: table.slice(0, LONGEST_NOTED_NAME), rows } }).catch((error: Error) =>
    toast.error(wordError(error), { title: t('tableExport.notNoted') }),
  );

export async function exportTable<Row>(table: Exportable<Row>, { isAudited }: { isAudited: boolean }) {
  const [{ csvFileName, toCsv }, matching] = await Promise.all([
    import('./csv.ts'),
    table.loadAll(MOST_EXPORTED_ROWS),
  ]);
  const rows = matching.rows.slice(0, MOST_EXPORTED_ROWS);
  const csv = toCsv(table.columns, rows, {
    language: currentLanguage(),
    timeZone: groupTimeZone(),
    yes: t('common.yes'),
    no: t('common.no'),
  });

  const today = formatDate(new Date()).split('/').toReversed().join('-');
  const { status } = await saveAndOffer(csvFileName(table.name, today), new TextEncoder().encode(csv));
  if (status === 'cancelled' || status === 'failed') return;

  if (matching.total > MOST_EXPORTED_ROWS) {
    const counts = { most: formatCount(MOST_EXPORTED_ROWS), total: formatCount(matching.total) };
    toast.info(t('tableExport.cutHint', counts), { title: t('tableExport.cut') });
  }
  if (isAudited) await note(table.name, rows.length);
}
