// What the ledger should hold, worked out from what each vendor last said. It shares no code with the connectors.
const DAY = 86_400_000;

export const dayOf = (time: Date | number) => new Date(time).toISOString().slice(0, 10);
const ageOf = (day: string, asOf: Date) => (Date.parse(dayOf(asOf)) - Date.parse(day)) / DAY;
const isInWindow = (day: string, asOf: Date) => ageOf(day, asOf) >= 0 && ageOf(day, asOf) < 30;

/** A fault's name is the same for as long as a dispute about it would apply. */
export interface Fault {
  name: string;
  criterion: string;
  severity: string;
}

function threatFaults({ name, classification, detectedAt, ...threat }, asOf: Date): Fault[] {
  if (threat.isFalsePositive) return [];
  if (!threat.isResolved)
    return [{ name, criterion: 'notResolved', severity: threat.isMitigated ? 'high' : 'urgent' }];
  return isInWindow(dayOf(detectedAt), asOf)
    ? [{ name, criterion: classification.toLowerCase(), severity: 'low' }]
    : [];
}

const machineFault = (machine: string, criterion: string) => ({
  name: `${machine} ${criterion}`,
  criterion,
  severity: 'medium',
});

const FAULTS_AT = {
  sentinelOne: (sites, asOf) =>
    sites
      .flatMap(({ agents }) => agents)
      .flatMap(({ name, ...agent }) => [
        ...(agent.isEncrypted ? [] : [machineFault(name, 'diskNotEncrypted')]),
        ...(agent.isUpToDate ? [] : [machineFault(name, 'outOfDate')]),
        ...agent.risks.map((risk) => ({
          name: `${name} application`,
          criterion: risk,
          severity: risk === 'medium' ? 'low' : 'medium',
        })),
        ...agent.threats.flatMap((threat) => threatFaults(threat, asOf)),
      ]),

  dnsFilter(sites, asOf) {
    const days = Array.from({ length: 30 }, (_, age) => dayOf(asOf.getTime() - age * DAY));
    const silent = days.slice(1).filter((day) => sites.every(({ traffic }) => !traffic[day]));
    const contacts = sites.flatMap(({ name, traffic }) =>
      days
        .filter((day) => traffic[day]?.threats)
        .map((day) => ({
          name: `${name} ${day}`,
          criterion: 'botnet',
          severity: ageOf(day, asOf) <= 2 ? 'urgent' : 'low',
        })),
    );
    return [
      ...contacts,
      ...silent.map((day) => ({ name: `silence ${day}`, criterion: 'requests', severity: 'low' })),
    ];
  },

  fortinet: (sites, asOf) =>
    sites.flatMap(({ name, lines }) => {
      const levels = new Set<string>(
        lines.filter(({ at }) => isInWindow(dayOf(at), asOf)).map(({ level }) => level),
      );
      return [...levels].map((level) => ({ name: `${name} ${level}`, criterion: level, severity: 'low' }));
    }),

  threatSpikeLabs: (sites, asOf) =>
    sites
      .flatMap(({ incidents }) => incidents)
      .filter(({ at, isFalse }) => !isFalse && isInWindow(dayOf(at), asOf))
      .map(({ name, type, at }) => ({
        name,
        criterion: type,
        severity: type === 'lateralMovement' && ageOf(dayOf(at), asOf) < 7 ? 'urgent' : 'low',
      })),
};

/** `sites` are those of one source that count for one hotel, each with its last `arrivedAt`. */
export const faultsAt = (source: string, sites): Fault[] =>
  sites.length === 0
    ? []
    : FAULTS_AT[source](sites, new Date(Math.max(...sites.map(({ arrivedAt }) => arrivedAt))));

/** The name that `faultsAt` gives the fault of a finding from the API. */
export function nameOf({ source, criterion, subject, detail, since }): string {
  if (source === 'manualEntries') return subject;
  if (source === 'threatSpikeLabs') return detail;
  if (source === 'dnsFilter') return `${criterion === 'requests' ? 'silence' : subject} ${since}`;
  if (source === 'fortinet' || detail === '') return `${subject} ${criterion}`;
  return detail.includes(' · ') ? detail.split(' · ')[1] : `${subject} application`;
}
