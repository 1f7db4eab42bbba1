import { defineCall } from '../call.ts';
import { language } from '../fields.ts';
import { groupedViewQuery, listViewQuery } from '../finding-view.ts';

/** The app holds the whole file in memory before it saves it. */
export const MOST_EXPORTED_FINDINGS = 500_000;

/** The caller's own unless given. */
const inLanguage = { language: language.optional() };

export const exportFindings = defineCall({
  method: 'GET',
  path: '/findings/export',
  summary: 'Every finding that matches, as CSV',
  permission: 'scores.read',
  scope: 'hotels',
  query: listViewQuery.extend(inLanguage),
  answer: 'file',
});

export const exportFindingGroups = defineCall({
  method: 'GET',
  path: '/findings/groups/export',
  summary: 'Every group of the findings that match, as CSV',
  permission: 'scores.read',
  scope: 'hotels',
  query: groupedViewQuery.extend(inLanguage),
  answer: 'file',
});
