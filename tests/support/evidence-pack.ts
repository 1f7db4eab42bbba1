import { parse } from 'csv-parse/sync';
import { unzipSync } from 'fflate';

/** A pack's files by their path, in the zip's order, and a CSV's rows by its headers. */
export function openPack(zip: Uint8Array) {
  const entries = Object.entries(unzipSync(zip));
  const files = Object.fromEntries(entries.map(([path, bytes]) => [path, Buffer.from(bytes)]));
  return { files, rows: (path: string) => parse(files[path], { bom: true, columns: true }) };
}
