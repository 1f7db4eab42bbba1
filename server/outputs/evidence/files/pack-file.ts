import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { plainCsvWriter, type CellValue } from '#contract/csv.ts';
import type { PastHotel } from '#server/engine/history/names.ts';
import type { Needs } from '#server/engine/services.ts';
import type { Day } from '#server/platform/time/calendar.ts';

/**
 * What a pack is about. `db` holds only the chosen hotels. There is no snapshot, and no clock or language: a file
 * says how things stood at `end`, and nothing that happened later.
 */
export interface PackScope extends Needs<'db' | 'calendar'> {
  from: Day;
  /** Today at the latest. */
  to: Day;
  /** The first instant of `from`. */
  start: Date;
  /** The last instant of `to`, or in an unfinished period the moment at which the pack was asked for. */
  end: Date;
  /** The chosen hotels that existed in the period, by id, as they were called at its end. */
  hotels: PastHotel[];
  /** Every user, as they were called then. */
  people: Map<number, Record<'name' | 'email', string | null>>;
}

type Lazy<Item> = AsyncIterable<Item> | Iterable<Item>;

export interface PackFile {
  /** Within the zip. */
  path: string;
  /** Made only as they are read, and left unfinished if the client goes. */
  chunks: Lazy<string | Uint8Array>;
  /** Of a CSV, once its chunks have been read. */
  rows?: number;
  /** Spares deflating a photo or a PDF. */
  isCompressed?: boolean;
}

/** A file that is in the zip, as the index lists it. */
export interface PackedFile extends Pick<PackFile, 'path' | 'rows'> {
  bytes: number;
  sha256: string;
}

/** By header, in order. A date is written in ISO 8601, in UTC. */
export type Columns<Row> = Record<string, (row: Row) => CellValue | Date>;

/** Bounds how long other calls wait. */
const ROWS_AT_ONCE = 500;

/** `batches` must come in a total order, and each be small enough to hold: a hotel's rows, or a page of them. */
export function csvFile<Row>(path: string, columns: Columns<Row>, batches: Lazy<Row[]>): PackFile {
  const { header, lines } = plainCsvWriter(columns);
  const file = { path, rows: 0, chunks: chunks() };

  async function* chunks(): AsyncGenerator<string> {
    yield header;
    for await (const batch of batches) {
      file.rows += batch.length;
      // Once for an empty batch too, since the embedded database answers without letting anything else in.
      let done = 0;
      do {
        yield lines(batch.slice(done, (done += ROWS_AT_ONCE)));
        await yieldToOthers();
      } while (done < batch.length);
    }
  }
  return file;
}
