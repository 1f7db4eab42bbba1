import { criteriaOf } from '#contract/catalogue/index.ts';
import { NO_CAP } from '#server/scoring/curves.ts';
import { fadedMeasure, measureEach, windowOf, type LevelContext } from '#server/scoring/measures.ts';
import type { Levels } from '#server/scoring/types.ts';

export const INCIDENT_TYPES = criteriaOf('threatSpikeLabs').map(({ id }) => id);
const TYPE_WHEN_UNKNOWN = 'suspiciousDeviceActivity';

/** An incident of these types caps the overall score while it is under this many days old. */
export const CAP_DAYS = 7;
export const CAPS: Record<string, number> = {
  ransomwareThreatActorDetected: 40,
  compromisedMachineDetected: 70,
  lateralMovement: 70,
};

export interface IncidentFact {
  id: string;
  /** A criterion id. Null or any other text is an unknown type. */
  type: string | null;
  occurredAt: Date;
  isFalsePositive: boolean;
}

export interface ThreatSpikeFacts {
  incidents: IncidentFact[];
}

export const criterionOf = ({ type }: Pick<IncidentFact, 'type'>) =>
  INCIDENT_TYPES.find((known) => known === type) ?? TYPE_WHEN_UNKNOWN;

export function levelsOf(facts: ThreatSpikeFacts, context: LevelContext): Levels {
  const { asOf, calendar } = context;
  const windowStart = calendar.startOf(windowOf(context).first);
  const incidents = facts.incidents.filter(
    ({ isFalsePositive, occurredAt }) => !isFalsePositive && occurredAt >= windowStart,
  );
  const timesOf = (type: string) =>
    incidents.filter((incident) => criterionOf(incident) === type).map(({ occurredAt }) => occurredAt);
  const caps = Object.entries(CAPS)
    .filter(([type]) => timesOf(type).some((time) => calendar.ageOf(time, asOf) < CAP_DAYS))
    .map(([, cap]) => cap);

  return {
    measures: measureEach(INCIDENT_TYPES, (type) => fadedMeasure(timesOf(type), context)),
    cap: Math.min(NO_CAP, ...caps),
    figures: { incidents: incidents.length },
  };
}
