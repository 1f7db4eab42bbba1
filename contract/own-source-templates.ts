export const SOURCE_TEMPLATE_IDS = ['training', 'phishing', 'vulnerabilities', 'endpoints'] as const;
export type SourceTemplateId = (typeof SOURCE_TEMPLATE_IDS)[number];
