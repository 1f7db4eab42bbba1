import type { Needs } from '#server/engine/services.ts';
import type { Reader } from '#server/outputs/audit-log/queries.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { attachmentFile, attachmentListFile, type Attachment } from '../files/attachments.ts';
import { attestationsFile, notApplicableFile, ticksFile } from '../files/attestations.ts';
import { auditFile } from '../files/audit.ts';
import { hotelsFile, notCoveredFile, outagesFile } from '../files/coverage.ts';
import { exceptionsFile } from '../files/exceptions.ts';
import { findingsFile } from '../files/findings.ts';
import { machinesFile } from '../files/machines.ts';
import type { PackFile, PackScope } from '../files/pack-file.ts';
import { sourceFiles } from '../files/sources.ts';
import { weightFiles } from '../files/weights.ts';
import type { IndexRequest } from '../index-pdf/contents.ts';
import { renderIndex } from '../index-pdf/render-index.ts';
import { createSums } from './sums.ts';
import type { ZipEntry } from './zip.ts';

export interface Pack {
  scope: PackScope;
  /** The last day that was asked for, if the period reaches today. */
  unfinishedTo: Day | null;
  attachments: Attachment[];
  reader: Reader;
  index: Omit<IndexRequest, 'files'>;
}

async function* evidenceFiles(
  services: Needs<'cache'>,
  { scope, unfinishedTo, attachments, reader }: Pack,
): AsyncGenerator<PackFile> {
  yield hotelsFile(scope);
  yield await notCoveredFile(scope, unfinishedTo);
  yield* await sourceFiles(scope, services);
  yield machinesFile(scope);
  yield findingsFile(scope);
  yield exceptionsFile(scope);
  yield outagesFile(scope);
  yield attestationsFile(scope);
  yield attachmentListFile(scope, attachments);
  yield await ticksFile(scope);
  yield notApplicableFile(scope);
  yield* await weightFiles(scope);
  yield auditFile(scope, reader);
  for (const attachment of attachments) yield attachmentFile(scope, attachment);
}

/** Each is asked for once the one before is written, so the index and the sums know of all that came before them. */
export async function* entriesOf(
  services: Needs<'cache' | 'clock'>,
  pack: Pack,
  stopped: AbortSignal,
): AsyncGenerator<ZipEntry> {
  const { packed, entryOf, sumsFile } = createSums(stopped);
  for await (const file of evidenceFiles(services, pack)) yield entryOf(file);

  const index = await renderIndex(pack.scope, services, { ...pack.index, files: packed });
  yield entryOf({ path: 'index.pdf', chunks: [index] });
  yield entryOf(sumsFile());
}
