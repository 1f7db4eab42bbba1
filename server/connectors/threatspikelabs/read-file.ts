import { isDeepStrictEqual } from 'node:util';
import type { QueryOf } from '#contract/call.ts';
import {
  LONGEST_CATEGORY,
  LONGEST_DATA,
  LONGEST_SITE_NAME,
  type importIncidents,
} from '#contract/calls/threatspikelabs.ts';
import { LANGUAGES } from '#contract/fields.ts';
import { memoize } from '#contract/memoize.ts';
import { dateReader } from '#server/platform/imports/dates.ts';
import { convertRows, readTable, type Row } from '#server/platform/imports/read-table.ts';
import { roundedIdTest } from '#server/platform/imports/rounded-ids.ts';
import { excerpt, readBoolean } from '#server/platform/imports/values.ts';
import { Failure } from '#server/platform/problems/failure.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { checkNotInFuture, incidentKeys, LONGEST_ID, type Report } from './incident.ts';
import { externalIdOf } from './sites.ts';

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

/** Our own export writes this for an upheld dispute, which says nothing of the incident's own mark. */
const UPHELD = new Set<string>(LANGUAGES.map((language) => translator(language)('integrations.upheld')));

export interface FileReport extends Report {
  line: number;
}

export interface SiteRows {
  /** As the file first writes it. */
  name: string;
  reports: Map<string, FileReport>;
}

function markOf({ cells, absent }: Row<keyof typeof COLUMNS>) {
  if (absent.has('false_positive') || UPHELD.has(cells.false_positive)) return undefined;
  return readBoolean(cells.false_positive, 'false_positive') ?? false;
}

/** Reads a file's incidents. `sites` are by external id, and only those with a good row are among them. */
export async function readIncidentFile(
  file: Uint8Array,
  query: QueryOf<typeof importIncidents>,
  { timeZone, now }: { timeZone: string; now: Date },
) {
  const table = await readTable(file, COLUMNS, query);
  const dateOf = await dateReader(table.rows, 'date', { timeZone, order: query.date_order });
  const isRounded = roundedIdTest(table.rows.map(({ cells }) => cells.id));
  const idOfSite = memoize(externalIdOf);
  const sites = new Map<string, SiteRows & { keyOf: ReturnType<typeof incidentKeys> }>();

  const reports = await convertRows(table, (row): FileReport => {
    const { site: name, id, category } = row.cells;
    if (isRounded(id)) throw new Failure('incident_id_rounded', { id: excerpt(id) });
    const data = row.absent.has('data') ? undefined : row.cells.data;
    const report = {
      line: row.line,
      id,
      category,
      isFalsePositive: markOf(row),
      occurredAt: dateOf(row),
      data,
    };
    checkNotInFuture(report.occurredAt, now);

    const site = sites.get(idOfSite(name)) ?? {
      name,
      reports: new Map<string, FileReport>(),
      keyOf: incidentKeys(),
    };
    const key = site.keyOf(report);
    // Overlapping exports that were joined repeat rows exactly, which is no fault.
    const first = site.reports.get(key) ?? report;
    if (first !== report && !isDeepStrictEqual(first, { ...report, line: first.line })) {
      throw new Failure('incident_id_repeated', { id: excerpt(id) });
    }
    site.reports.set(key, first);
    sites.set(idOfSite(name), site);
    return report;
  });

  return { sites, reports, rejections: table.rejections, notes: table.notes };
}
