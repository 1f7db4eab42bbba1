import { createInstance, type TFunction } from 'i18next';
import type { Language } from '#contract/fields.ts';
import en from '#resources/locales/en.ts';
import fr from '#resources/locales/fr.ts';
import { FALLBACK_LANGUAGE } from '#resources/translations.ts';

const i18n = createInstance();
void i18n.init({
  initAsync: false,
  fallbackLng: FALLBACK_LANGUAGE,
  resources: { en: { translation: en }, fr: { translation: fr } },
  // What the server writes is plain text, never HTML.
  interpolation: { escapeValue: false },
});

export const translator = (language: Language): TFunction => i18n.getFixedT(language);
