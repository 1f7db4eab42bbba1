import { t } from 'i18next';
import { exportFindingGroups, exportFindings } from '#contract/calls/findings-export.ts';
import type { FindingView } from '#contract/finding-view.ts';
import { pathOf, request } from '#renderer/shared/api/client.ts';
import { today } from '#renderer/shared/days.ts';
import { saveAndOffer } from '#renderer/shared/host/save-file.ts';
import { currentLanguage } from '#renderer/shared/language.ts';

/** The server writes the file, and its audit entry. The file is named after the day that it shows. */
export async function exportView(view: FindingView) {
  const call = view.by ? exportFindingGroups : exportFindings;
  const bytes = await request(call, pathOf(call, { query: { ...view, language: currentLanguage() } }));
  const { csvFileName } = await import('#renderer/shared/table/csv.ts');
  const name = view.by ? t(`findings.groupedBy.${view.by}`) : '';
  await saveAndOffer(csvFileName(`${t('findings.title')} ${name}`, view.as_of ?? today()), bytes);
}
