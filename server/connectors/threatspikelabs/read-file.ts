import { LONGEST_SITE_NAME } from '#contract/calls/threatspikelabs.ts';
import { dateReader, type DateOptions } from '#server/platform/imports/dates.ts';
import { convertRows, readTable } from '#server/platform/imports/read-table.ts';
import { excerpt, readBoolean } from '#server/platform/imports/values.ts';
import { Failure } from '#server/platform/problems/failure.ts';
import { checkNotInFuture, incidentKeys, LONGEST_CATEGORY, LONGEST_DATA, LONGEST_ID } from './incident.ts';
import { externalIdOf } from './sites.ts';
import type { Reports } from './store.ts';

const COLUMNS = {
  site: { required: true, longest: LONGEST_SITE_NAME, aliases: ['site name', 'hotel', 'property'] },
  category: { required: true, longest: LONGEST_CATEGORY, aliases: ['catégorie', 'incident type', 'type'] },
  date: {
    required: true,
    longest: 100,
    aliases: ['date time', 'timestamp', 'occurred at', 'detected at', 'created at'],
  },
  false_positive: { longest: 100, aliases: ['is false positive', 'faux positif'] },
  data: { longest: LONGEST_DATA, aliases: ['données', 'details', 'description'] },
  id: { longest: LONGEST_ID, aliases: ['incident id'] },
};

export interface SiteRows {
  /** As the file first writes it. */
  name: string;
  reports: Reports;
}

/** Reads a file's incidents. `sites` are by external id, and only those with a good row are among them. */
export async function readIncidentFile(file: Uint8Array, dates: DateOptions, now: Date) {
  const table = await readTable(file, COLUMNS);
  const dateOf = await dateReader(table.rows, 'date', dates);
  const sites = new Map<string, SiteRows & { keyOf: ReturnType<typeof incidentKeys> }>();

  const reports = await convertRows(table, (row) => {
    const { site: name, id, category, false_positive, data } = row.cells;
    const isFalsePositive = readBoolean(false_positive, 'false_positive') ?? false;
    const report = { id, category, occurredAt: dateOf(row), isFalsePositive, data };
    checkNotInFuture(report.occurredAt, now);

    const site = sites.get(externalIdOf(name)) ?? { name, reports: new Map(), keyOf: incidentKeys() };
    const key = site.keyOf(report);
    if (site.reports.has(key)) throw new Failure('incident_id_repeated', { id: excerpt(id) });
    site.reports.set(key, report);
    sites.set(externalIdOf(name), site);
    return report;
  });

  return { sites, reports, rejections: table.rejections, notes: table.notes };
}
