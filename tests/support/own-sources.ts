import type { ApiClient } from './api-client.ts';

const SOURCES = '/api/custom/sources';

/** A share check called Training, and an open one called Holes. */
const CHECKS = [
  { name: 'Training', kind: 'share', awareness: 80, compliance: 20 },
  { name: 'Holes', kind: 'open', compliance: 50, experience: 20 },
];

export async function defineSource(admin: ApiClient, fields = {}) {
  return (await admin.post(SOURCES, { name: 'Academy', checks: CHECKS, ...fields })).source;
}

/** Each row is the start of `hotel,check,subject,passed,total,id,detail`, such as `HBV,Training,ana,no`. */
export const resultsFile = (rows: string[]) =>
  Buffer.from(['hotel,check,subject,passed,total,id,detail', ...rows].join('\n'));

export const importPath = (source: { pid: number }, query = '') => `${SOURCES}/${source.pid}/import?${query}`;

export const importRows = (client: ApiClient, source: { pid: number }, rows: string[], query = '') =>
  client.post(importPath(source, query), resultsFile(rows));
