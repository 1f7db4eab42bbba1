import { z } from 'zod';
import { defineCall } from '../call.ts';
import { pid, pidParams, requiredText, text } from '../fields.ts';
import { importQuery, importResult } from './imports.ts';
import { weightPreview } from './weights.ts';

const MOST_MAPPED_HOTELS = 5000;
export const MOST_MAPPED_VALUES = 200;
export const LONGEST_MAPPED_VALUE = 200;
export const LONGEST_MAPPING_BYTES = 1024 * 1024;

const heading = requiredText(200);
/** Values of a column, whatever their case and accents. `*` stands for any text, but only the empty text for an empty cell. */
const values = z.array(text(LONGEST_MAPPED_VALUE)).max(MOST_MAPPED_VALUES).default([]);

const checkMapping = z.object({
  /** The check's pid. */
  pid,
  /** With a `check_column`: the values there that make a row this check's. Without one, every row is. */
  selected_by: values,
  /**
   * In a row with a total it holds a number, and otherwise one of the values below. An `open` check may do without: it
   * then takes every row, and otherwise those that failed.
   */
  passed_column: heading.optional(),
  passed: values,
  failed: values,
  /** Those that say neither, such as a mail that was never sent. The row then does not count. */
  skipped: values,
});
export type CheckMapping = z.output<typeof checkMapping>;

/** How a tool's own export is read. A value that it does not list rejects its row, and is never guessed. */
export const mapping = z.object({
  /** Without it, the import's `hotel` says which hotel the whole file is about. */
  hotel_column: heading.optional(),
  /** The tool's names for hotels, where they are no hotel's code or name. `*` stands for any text. Null skips the rows. */
  hotels: z
    .array(z.object({ name: requiredText(200), pid: pid.nullable() }))
    .max(MOST_MAPPED_HOTELS)
    .default([]),
  subject_column: heading.optional(),
  id_column: heading.optional(),
  detail_column: heading.optional(),
  total_column: heading.optional(),
  check_column: heading.optional(),
  /** The values of `check_column` that no check wants, such as a scanner's "Info". */
  skipped_checks: values,
  checks: z.array(checkMapping).max(100),
});
export type Mapping = z.output<typeof mapping>;

const counted = z.object({ value: z.string(), rows: z.number() });

const fileColumn = z.object({
  heading: z.string(),
  /** Its different values, commonest first, up to `MOST_MAPPED_VALUES`. */
  values: z.array(counted),
  /** Counted up to 2,000. */
  value_count: z.number(),
});
export type FileColumn = z.output<typeof fileColumn>;

export const inspectOwnFile = defineCall({
  method: 'POST',
  path: '/api/custom/sources/:pid/columns',
  summary: "A file's columns and their values, from which to map it. Nothing is stored",
  permission: 'settings.edit',
  scope: 'group',
  changesNothing: true,
  params: pidParams,
  query: importQuery.pick({ encoding: true }),
  body: 'file',
  answer: z.object({
    columns: z.array(fileColumn),
    /** How an import would read it: by the saved mapping, by our own columns, or not at all. */
    fits: z.enum(['mapping', 'columns']).nullable(),
    /** The saved one if it fits, and otherwise a guess to start from. */
    mapping,
    notes: importResult.shape.notes,
  }),
});

const namedHotel = z.object({ pid: z.number(), name: z.string() });

const ownImportResult = importResult.extend({
  /** The rows that the mapping leaves out on purpose. */
  skipped: z.number(),
  /** How many hotels it covers, how many findings it opens, and how many it closes. */
  hotels: z.number(),
  opened: z.number(),
  closed: z.number(),
  /** The first rows, as they were read. A check that keeps counts only shows no subject. */
  sample: z.array(
    z.object({
      line: z.number(),
      hotel: z.string(),
      criterion: z.string(),
      subject: z.string(),
      detail: z.string(),
      failed: z.number(),
      total: z.number().nullable(),
    }),
  ),
  /** Each of these three has the commonest first, up to `MOST_LISTED_REJECTIONS`. */
  unknown_hotels: z.array(counted.extend({ suggestion: namedHotel.nullable() })),
  unknown_checks: z.array(counted),
  /** The values that mean neither passed nor failed to the check with that pid. */
  unknown_values: z.array(counted.extend({ pid: z.number() })),
  /** The hotels at which it closes most of the source's open findings. */
  closing_most: z.array(namedHotel.extend({ closed: z.number(), open: z.number() })),
  /** In a dry run: who would move. A token that may only push gets neither this, a sample nor suggestions. */
  preview: weightPreview.optional(),
});
export type OwnImportResult = z.output<typeof ownImportResult>;

export const importOwnResults = defineCall({
  method: 'POST',
  path: '/api/custom/sources/:pid/import',
  summary:
    'Import results from a CSV, JSON or .xlsx file with hotel, check and subject, passed, total, id or detail, or one that the saved mapping reads',
  permission: 'settings.edit',
  scope: 'group',
  acceptsPushToken: true,
  params: pidParams,
  query: importQuery.extend({
    /** The file covers the `open` checks of every hotel, so one with no row has nothing open. */
    all_hotels: z.stringbool().optional(),
    /** The code or name of the hotel that a file with no such column is about. */
    hotel: text(200).optional(),
    /** When the tool made the file. By default now. */
    as_of: text(100).optional(),
    /** The body starts with this many bytes of a mapping in JSON. The file is read with it, and an import saves it. */
    mapping_bytes: z.coerce.number<number>().int().min(1).max(LONGEST_MAPPING_BYTES).optional(),
  }),
  body: 'file',
  answer: ownImportResult,
});
