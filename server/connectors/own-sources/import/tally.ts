import { MOST_TABLE_ROWS } from '#contract/calls/imports.ts';
import type { OwnCheck } from '#contract/calls/own-sources.ts';
import type { Fault } from '#server/engine/own-sources/tables.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { paced } from '#server/platform/time/paced.ts';
import { faultOf, identityOf } from './faults.ts';
import type { Outcome } from './outcomes.ts';
import type { GoodRow } from './row-reader.ts';

/** What a file's good rows say of one check at one hotel. */
export interface Tally {
  hotelId: number;
  check: OwnCheck;
  lines: number[];
  isNumbers: boolean;
  failed: number;
  total: number;
  /** Whether each identity failed. */
  listed: Map<string, boolean>;
  /** None for a check that keeps counts only. */
  faults: Fault[];
}

const MOST_FAULTS = MOST_TABLE_ROWS;

export const pairKey = (hotelId: number, checkPid: number) => `${hotelId} ${checkPid}`;

export const emptyTally = (hotelId: number, check: OwnCheck): Tally => ({
  hotelId,
  check,
  lines: [],
  isNumbers: false,
  failed: 0,
  total: 0,
  listed: new Map(),
  faults: [],
});

/** A subject counts once, and fails if any of its rows does. Returns whether it was listed before. */
function add(tally: Tally, row: GoodRow, { check, failed, total }: Outcome, identity?: string): boolean {
  tally.lines.push(row.line);
  tally.isNumbers ||= total !== undefined;
  const hadFailed = identity === undefined ? undefined : tally.listed.get(identity);
  if (hadFailed === undefined) tally.total += total ?? 1;
  if (hadFailed) return true;

  tally.failed += failed;
  if (identity === undefined) return false;
  tally.listed.set(identity, failed > 0);
  if (failed > 0 && !check.counts_only) tally.faults.push(faultOf(check, tally.hotelId, identity, row));
  return hadFailed !== undefined;
}

export async function tallyRows(rows: GoodRow[]) {
  const tallies = new Map<string, Tally>();
  const repeatedLines = new Set<number>();
  let faults = 0;

  for await (const row of paced(rows)) {
    const identities: Partial<Record<OwnCheck['kind'], string>> = {};
    for (const outcome of row.outcomes) {
      const { check, total } = outcome;
      const key = pairKey(row.hotel.pid, check.pid);
      const tally = tallies.get(key) ?? emptyTally(row.hotel.pid, check);
      tallies.set(key, tally);

      const identity =
        total === undefined ? (identities[check.kind] ??= identityOf(check.kind, row)) : undefined;
      const before = tally.faults.length;
      if (add(tally, row, outcome, identity)) repeatedLines.add(row.line);
      faults += tally.faults.length - before;
    }
    if (faults > MOST_FAULTS) throw new Refusal(413, 'own_too_many_faults', { most: MOST_FAULTS });
  }
  return { tallies, repeats: repeatedLines.size };
}
