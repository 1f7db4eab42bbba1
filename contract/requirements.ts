// What supports which requirement: our own judgement, for an assessor to confirm. The standards' text is copyrighted,
// so only their numbers are here. Our words are under `evidence.requirements.<id>` in the translations.
import { TEMPLATE_IDS } from './attestation-templates.ts';
import { BUILT_IN_SOURCES, catalogue, SIGNALS, type Signal } from './catalogue/index.ts';
import type { SourceTemplateId } from './own-source-templates.ts';

export const STANDARDS = { pci: 'PCI DSS 4.0.1', cis: 'CIS Controls 8.1' };
export type Standard = keyof typeof STANDARDS;

/** What an own source supports, by the template that it was made from. */
export const REQUIREMENT_OF_SOURCE = {
  training: 'training-results',
  phishing: 'phishing-drills',
  vulnerabilities: 'vulnerability-scans',
  endpoints: 'other-endpoints',
} as const satisfies Record<SourceTemplateId, string>;

export const REQUIREMENT_IDS = [
  ...SIGNALS,
  ...Object.values(REQUIREMENT_OF_SOURCE),
  ...TEMPLATE_IDS,
] as const;
export type RequirementId = (typeof REQUIREMENT_IDS)[number];

export const REQUIREMENT_NUMBERS: Record<RequirementId, Record<Standard, string[]>> = {
  agents: { pci: ['5.2.1', '5.3.1', '5.3.2'], cis: ['10.1', '10.2', '10.6'] },
  threats: { pci: ['5.2.2', '10.4.3', '12.10.5'], cis: ['10.7', '13.2'] },
  applications: { pci: ['6.3.1', '6.3.3'], cis: ['7.4', '7.7'] },
  encryption: { pci: ['3.5.1.2'], cis: ['3.6'] },
  logs: { pci: ['10.2.1', '10.7.2'], cis: ['8.2', '8.9'] },
  dns: { pci: ['5.4.1'], cis: ['9.2'] },
  incidents: { pci: ['11.5.1', '12.10.5'], cis: ['13.3'] },
  'training-results': { pci: ['12.6.3'], cis: ['14.1'] },
  'phishing-drills': { pci: ['12.6.3.1'], cis: ['14.2'] },
  'vulnerability-scans': { pci: ['11.3.1'], cis: ['7.5'] },
  'other-endpoints': { pci: ['5.2.1'], cis: ['10.1'] },
  'terminal-inspection': { pci: ['9.5.1.2'], cis: [] },
  training: { pci: ['12.6.3'], cis: [] },
  'rogue-wifi': { pci: ['11.2.1'], cis: [] },
  'firewall-rules': { pci: ['1.2.7'], cis: [] },
  'access-review': { pci: ['7.2.4'], cis: [] },
};

/** The source whose catalogue entry says that it gives a signal, with what it says. */
export function originOf(signal: Signal) {
  for (const source of BUILT_IN_SOURCES) {
    const origin = catalogue[source].signals?.[signal];
    if (origin) return { source, ...origin };
  }
  throw new Error(`No source in the catalogue gives the signal ${signal}`);
}

/** Such as `['PCI DSS 4.0.1: 5.4.1', 'CIS Controls 8.1: 9.2']`. */
export const numbersOf = (numbers: Record<Standard, string[]>) =>
  (['pci', 'cis'] as const)
    .filter((standard) => numbers[standard].length > 0)
    .map((standard) => `${STANDARDS[standard]}: ${numbers[standard].join(', ')}`);
