export const TEMPLATE_IDS = [
  'terminal-inspection',
  'training',
  'rogue-wifi',
  'firewall-rules',
  'access-review',
] as const;
export type TemplateId = (typeof TEMPLATE_IDS)[number];

const terms = (validity_days: number, awareness: number, compliance: number, experience: number) => ({
  validity_days,
  asks_evidence: true,
  awareness_score: awareness,
  compliance_score: compliance,
  experience_score: experience,
});

/** What a group starts with. Its words are `attestationTemplates.<id>.name` and `.description`. */
export const TEMPLATES: Record<TemplateId, ReturnType<typeof terms>> = {
  'terminal-inspection': terms(90, 10, 20, 0),
  training: terms(365, 30, 10, 0),
  'rogue-wifi': terms(90, 0, 20, 10),
  'firewall-rules': terms(180, 0, 20, 0),
  'access-review': terms(180, 0, 20, 0),
};
