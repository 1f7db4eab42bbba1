import type { Evidence } from '#contract/calls/evidence.ts';
import { numbersOf } from '#contract/requirements.ts';
import type { Sheet } from '#server/outputs/reports/pdf/sheet.ts';
import { drawTable, type TableColumn } from '#server/outputs/reports/pdf/table.ts';

type OwnSource = Evidence['own_sources'][number];

/** What the CSVs' source ids stand for. One that supports no requirement is in no other part of the index. */
export function drawOwnSources(sheet: Sheet, { own_sources, requirements }: Evidence): void {
  if (own_sources.length === 0) return;
  const { t } = sheet;

  function supportOf({ id }: OwnSource) {
    const requirement = requirements.find(({ source }) => source === id);
    return requirement ? numbersOf(requirement).join('  ·  ') : t('evidenceIndex.ownSources.noRequirement');
  }
  const columns: TableColumn<OwnSource>[] = [
    { title: t('evidenceIndex.ownSources.id'), width: 82, cell: ({ id }) => id },
    { title: t('evidenceIndex.ownSources.name'), cell: ({ name }) => name },
    { title: t('evidenceIndex.overview'), width: 224, cell: supportOf },
  ];
  drawTable(sheet, columns, own_sources, {
    title: t('evidenceIndex.ownSources.title'),
    note: t('evidenceIndex.ownSources.note'),
  });
}
