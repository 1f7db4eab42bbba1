import type { OwnSource, SourceEdit } from '#contract/calls/own-sources.ts';
import type { Proposal } from '#server/engine/score-change.ts';
import type { ScoringModel } from '#server/scoring/types.ts';
import { sourceAfter, withSource } from './definition.ts';

/** What an edit would do to the weights and to each hotel's reading. A new check has no data anywhere. */
export function proposalFor(model: ScoringModel, source: OwnSource, edit: SourceEdit): Proposal {
  const edited = sourceAfter(source, edit);
  const checks = edited.checks.map((check, index) => ({
    pid: 0,
    id: `new-${index}`,
    ...check,
  }));
  return {
    model: withSource(model, { ...edited, checks }),
    readings(_hotelId, { [source.id]: held, ...others }) {
      const notMeasured = checks.map(({ id }) => id).filter((id) => !held?.measures[id]);
      return held && notMeasured.length < checks.length
        ? { ...others, [source.id]: { ...held, notMeasured } }
        : others;
    },
  };
}
