import { TEMPLATES, type TemplateId } from '#contract/attestation-templates.ts';
import type { Language } from '#contract/fields.ts';
import { translator } from '#server/platform/translation/translate.ts';

/** The fields of the group that a template makes. */
export function templateGroup(template: TemplateId, language: Language) {
  const t = translator(language);
  return {
    name: t(`attestationTemplates.${template}.name`),
    description: t(`attestationTemplates.${template}.description`),
    template,
    ...TEMPLATES[template],
  };
}
