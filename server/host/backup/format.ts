// A backup is gzipped JSON lines: a header, batches of rows with parents before children, and an end mark.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { z } from 'zod';
import { Failure, reasonOf } from '#server/platform/problems/failure.ts';

export const FORMAT = 'hotel-posture-backup';
export const FORMAT_VERSION = 1;

const versioned = z.object({ format: z.literal(FORMAT), version: z.number() });

const header = versioned.extend({
  created_at: z.string(),
  /** The last migration applied to the rows. */
  migration: z.string(),
  key_check: z.string(),
  is_demo: z.boolean(),
  /** The last value of each sequence, so that a deleted record's id is never reused. */
  sequences: z.record(z.string(), z.number()),
});
export type Header = z.output<typeof header>;

/** Rows stay JSON text from one database to the other, so no number or date is reinterpreted on the way. */
export interface Batch {
  table: string;
  rows: string;
}

const BATCH_LINE = /^\{"table":"(\w+)","rows":(\[.*\])\}$/s;
const endMark = (sha256: string) => JSON.stringify({ end: true, sha256 });

export async function* encode(head: Header, batches: AsyncIterable<Batch>): AsyncGenerator<string> {
  const hash = createHash('sha256');
  const counted = (line: string) => {
    hash.update(line);
    return `${line}\n`;
  };
  yield counted(JSON.stringify(head));
  for await (const { table, rows } of batches) yield counted(`{"table":"${table}","rows":${rows}}`);
  yield `${endMark(hash.digest('hex'))}\n`;
}

/** Far above any line that `encode` writes. */
const LONGEST_LINE = 64 * 1024 * 1024;

async function* linesOf(file: string): AsyncGenerator<string> {
  // Any error destroys the gunzip stream, so the reader below throws it.
  const text = pipeline(createReadStream(file), createGunzip(), () => {}).setEncoding('utf8');
  let pending = '';
  try {
    for await (const chunk of text as AsyncIterable<string>) {
      const [first = '', ...rest] = chunk.split('\n');
      pending += first;
      for (const part of rest) {
        yield pending;
        pending = part;
      }
      if (pending.length > LONGEST_LINE) throw new Failure('backup_damaged', { file });
    }
  } catch (cause) {
    const isUnreadable = cause instanceof Error && 'syscall' in cause;
    if (isUnreadable) throw new Failure('backup_unreadable', { file, reason: reasonOf(cause) }, { cause });
    throw new Failure('backup_damaged', { file }, { cause });
  }
}

function parseJson(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

export async function readHeader(file: string): Promise<Header> {
  for await (const line of linesOf(file)) {
    const value = parseJson(line);
    if ((versioned.safeParse(value).data?.version ?? 0) > FORMAT_VERSION) throw new Failure('backup_too_new');
    const { data } = header.safeParse(value);
    if (data) return data;
    break;
  }
  throw new Failure('backup_damaged', { file });
}

/** Throws at the end unless the file was whole and unaltered. */
export async function* readBatches(file: string): AsyncGenerator<Batch> {
  const hash = createHash('sha256');
  let isHeader = true;
  let isComplete = false;
  for await (const line of linesOf(file)) {
    const [, table, rows] = BATCH_LINE.exec(line) ?? [];
    if (table && rows) yield { table, rows };
    isComplete = !isHeader && !table && line === endMark(hash.copy().digest('hex'));
    isHeader = false;
    hash.update(line);
  }
  if (!isComplete) throw new Failure('backup_damaged', { file });
}
