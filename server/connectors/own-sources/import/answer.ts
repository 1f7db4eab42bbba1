import type { OwnImportResult } from '#contract/calls/own-imports.ts';
import { named } from '#server/platform/imports/notes.ts';
import { describeProblem } from '#server/platform/problems/failure.ts';
import { sum } from '#server/scoring/curves.ts';
import type { HotelPlan } from './plan.ts';
import type { ResultsFile } from './read-file.ts';

/** Mending a hotel's only finding is no sign of a file that was cut short. */
const LEAST_ALARMING = 2;

const closesMost = ({ closed, open }: HotelPlan) => closed >= LEAST_ALARMING && closed > open / 2;

/** What an import and its dry run both answer. `isStale` says that the file is too old to count as fresh. */
export function answerOf(file: ResultsFile, plans: HotelPlan[], isStale: boolean): OwnImportResult {
  const hotelsWhere = (matches: (plan: HotelPlan) => boolean) =>
    plans.filter(matches).map(({ hotel }) => hotel.name);
  const hotels = plans.filter(({ written }) => written.size > 0).length;
  return {
    imported: sum(plans.map(({ lines }) => new Set(lines).size)),
    ...file.answer,
    hotels,
    opened: sum(plans.map(({ opened }) => opened)),
    closed: sum(plans.map(({ closed }) => closed)),
    closing_most: plans
      .filter(closesMost)
      .map(({ hotel: { pid, name }, closed, open }) => ({ pid, name, closed, open })),
    notes: [
      ...named('own_closing_most', hotelsWhere(closesMost)),
      ...named(
        'own_outdated',
        hotelsWhere(({ isOutdated }) => isOutdated),
      ),
      ...named(
        'own_held',
        hotelsWhere(({ isHeld }) => isHeld),
      ),
      ...named(
        'own_uncovered',
        hotelsWhere(({ uncovered }) => uncovered > 0 && !file.isAllRejected),
      ),
      ...(isStale && hotels > 0 ? [describeProblem('own_already_stale')] : []),
      ...file.notes,
    ],
  };
}

/** A token that may only push is told of its own file, and of no hotel that the file leaves out. */
export const forPushToken = (answer: OwnImportResult): OwnImportResult => ({
  ...answer,
  sample: [],
  preview: undefined,
  unknown_hotels: answer.unknown_hotels.map((each) => ({ ...each, suggestion: null })),
  notes: answer.notes?.filter(({ code }) => code !== 'own_uncovered'),
});
