import type { Sheet } from '#server/outputs/reports/pdf/sheet.ts';
import { NOTE } from '#server/outputs/reports/pdf/style.ts';
import { drawTable, type TableColumn } from '#server/outputs/reports/pdf/table.ts';
import { sum } from '#server/scoring/curves.ts';
import type { PackedFile } from '../files/pack-file.ts';

interface Line extends Omit<PackedFile, 'sha256'> {
  holds: string;
}

/** The attestations' files may be thousands, and have a CSV of their own, so they share one line. */
function linesOf({ t }: Sheet, files: PackedFile[]): Line[] {
  const attached = files.filter(({ rows }) => rows === undefined);
  const folder = {
    path: 'attestations/',
    holds: t('evidenceIndex.attached', { count: attached.length }),
    bytes: sum(attached.map(({ bytes }) => bytes)),
  };
  const tables = files
    .filter(({ rows }) => rows !== undefined)
    .map((file) => ({ ...file, holds: t(`evidenceIndex.contents.${file.path.replace('.csv', '')}`) }));
  return attached.length > 0 ? [...tables, folder] : tables;
}

export function drawFiles(sheet: Sheet, files: PackedFile[]): void {
  const { t, format } = sheet;
  const columns: TableColumn<Line>[] = [
    { title: t('evidenceIndex.file'), width: 104, cell: ({ path }) => path },
    { title: t('evidenceIndex.holds'), cell: ({ holds }) => holds },
    {
      title: t('evidenceIndex.rows'),
      width: 56,
      align: 'right',
      cell: ({ rows }) => format.number(rows ?? null),
    },
    { title: t('evidenceIndex.bytes'), width: 76, align: 'right', cell: ({ bytes }) => format.number(bytes) },
  ];
  drawTable(
    sheet,
    columns,
    linesOf(sheet, files),
    { title: t('evidenceIndex.files') },
    { isKeptWhole: true },
  );

  sheet.heading({ title: t('evidenceIndex.check') }, 90);
  sheet.paragraph(t('evidenceIndex.checkHow'));
  sheet.paragraph('sha256sum -c SHA256SUMS', { bold: true });
  sheet.paragraph(t('evidenceIndex.checkOthers'), NOTE);
  sheet.y += 4;
  sheet.paragraph(t('evidenceIndex.checkLimit'));
}
