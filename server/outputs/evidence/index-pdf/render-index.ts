import type { Needs } from '#server/engine/services.ts';
import type { PackScope } from '../files/pack-file.ts';
import { gatherEvidence } from '../gather.ts';
import type { IndexRequest } from './contents.ts';

export async function renderIndex(
  { db, calendar, from, to }: PackScope,
  { cache, clock }: Needs<'cache' | 'clock'>,
  request: IndexRequest,
): Promise<Uint8Array> {
  const evidence = await gatherEvidence({ db, cache, calendar, clock }, { first: from, last: to });
  // The fonts and pdfkit are loaded with the first PDF, so that they do not slow the server's start.
  const { drawIndex } = await import('./draw-index.ts');
  return drawIndex({ ...request, evidence, timeZone: calendar.timeZone });
}
