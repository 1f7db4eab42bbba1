import { z } from 'zod';
import { defineCall } from '../call.ts';
import { text } from '../fields.ts';
import { datedImportQuery, importQuery, importResult } from './imports.ts';

const listOptions = z.object({
  /** A row that differs from its stored record changes it. Otherwise such a row is rejected. */
  update: z.stringbool().optional(),
  /** From a dry run's answer. The import is refused if it would no longer do just what that showed. */
  fingerprint: text(100).optional(),
});
export type ListOptions = z.output<typeof listOptions>;

const fieldValue = z.union([z.string(), z.boolean(), z.null()]);
export type FieldValue = z.output<typeof fieldValue>;

const recordUpdate = z.object({
  line: z.number(),
  /** The hotel's code, or the user's address. */
  key: z.string(),
  changes: z.array(z.object({ field: z.string(), from: fieldValue, to: fieldValue })),
});
export type RecordUpdate = z.output<typeof recordUpdate>;

/** `imported` counts the records that are created or updated. A dry run says what the real run would do. */
const listImportResult = importResult.extend({
  /** Hotel codes, or addresses with their rights. */
  created: z.array(z.string()),
  updated: z.array(recordUpdate).optional(),
  unchanged: z.number().optional(),
  fingerprint: z.string().optional(),
  /** In a file of hotels: the columns that can become tags, and whether each does. */
  tag_columns: z.array(z.object({ heading: z.string(), is_tag: z.boolean() })).optional(),
});
export type ListImportResult = z.output<typeof listImportResult>;

export const importProperties = defineCall({
  method: 'POST',
  path: '/properties/import',
  summary:
    'Create or update hotels from a CSV, JSON or .xlsx file with code, name, address and, if wished, color, is_visible, status, expected_machines and tags such as Region and Brand',
  permission: 'hotels.manage',
  scope: 'group',
  query: importQuery.extend(listOptions.shape).extend({
    /** Headings, joined by commas, that become tags beside Region, Brand and the names already in use. */
    tag_columns: text(2000).optional(),
    /** Headings, joined by commas, that must not. */
    ignored_columns: text(2000).optional(),
  }),
  body: 'file',
  answer: listImportResult,
});

export const importUsers = defineCall({
  method: 'POST',
  path: '/users/import',
  summary:
    'Create or update users from a CSV, JSON or .xlsx file with firstname, lastname, email, property_rights or tag_rights and, if wished, role and access_ends_on',
  permission: 'users.edit',
  scope: 'hotels',
  query: datedImportQuery.extend(listOptions.shape).extend({
    /** The hotels of each new user whose row names none, as in a directory's export. */
    property_rights: text(100_000).optional(),
  }),
  body: 'file',
  answer: listImportResult,
});
