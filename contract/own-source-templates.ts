// What an own source can start as. Its words are `sourceTemplates.<id>`, and become the admin's own text.
import type { TFunction } from 'i18next';
import type { CheckFields, NewSource } from './calls/own-sources.ts';
import type { Axis } from './catalogue/index.ts';

export const SOURCE_TEMPLATE_IDS = ['training', 'phishing', 'vulnerabilities', 'endpoints'] as const;
export type SourceTemplateId = (typeof SOURCE_TEMPLATE_IDS)[number];

type TemplateCheck = Pick<CheckFields, 'kind' | 'severity'> &
  Partial<Pick<CheckFields, Axis | 'counts_only'>>;

interface Template extends Pick<NewSource, 'api_scoring_weight' | 'stale_after_days'> {
  /** Each is named after the fault, since that is how a finding and a loss of points read. */
  checks: Record<string, TemplateCheck>;
}

const TEMPLATES: Record<SourceTemplateId, Template> = {
  // Exported monthly. It keeps names, since people have to be reminded.
  training: {
    api_scoring_weight: 10,
    stale_after_days: 45,
    checks: { notCompleted: { kind: 'share', severity: 'medium', awareness: 80, compliance: 20 } },
  },
  // Run each quarter. Only the next drill can mend a result, so nothing falls due, and nobody is named.
  phishing: {
    api_scoring_weight: 10,
    stale_after_days: 120,
    checks: {
      clicked: { kind: 'share', severity: 'low', awareness: 35, counts_only: true },
      submitted: { kind: 'share', severity: 'low', awareness: 40, compliance: 10, counts_only: true },
      notReported: { kind: 'share', severity: 'low', awareness: 15, counts_only: true },
    },
  },
  // Scanned monthly. A scanner's lower ratings are too many to be anyone's list of work.
  vulnerabilities: {
    api_scoring_weight: 15,
    stale_after_days: 45,
    checks: {
      critical: { kind: 'open', severity: 'high', compliance: 50, experience: 15 },
      high: { kind: 'open', severity: 'medium', compliance: 25, experience: 10 },
    },
  },
  // It stands in for the built-in endpoint source at some hotels, so it counts as much.
  endpoints: {
    api_scoring_weight: 35,
    stale_after_days: 10,
    checks: {
      oldAgent: { kind: 'share', severity: 'medium', compliance: 20, experience: 10 },
      notEncrypted: { kind: 'share', severity: 'medium', compliance: 20 },
      threats: { kind: 'open', severity: 'high', awareness: 15, compliance: 15, experience: 20 },
    },
  },
};

/** The body that creates a source from a template, in the language of `t`. */
export function sourceFromTemplate(template: SourceTemplateId, t: TFunction): NewSource {
  const { checks, ...settings } = TEMPLATES[template];
  return {
    ...settings,
    template,
    name: t(`sourceTemplates.${template}.name`),
    checks: Object.entries(checks).map(([check, fields]) => ({
      ...fields,
      name: t(`sourceTemplates.${template}.checks.${check}.name`),
      steps: t(`sourceTemplates.${template}.checks.${check}.steps`),
    })),
  };
}
