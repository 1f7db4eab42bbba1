import { createInstance } from 'i18next';
import type { Language } from '#contract/fields.ts';
import { TRANSLATION_OPTIONS } from '#contract/own-words.ts';
import en from '#resources/locales/en.ts';
import fr from '#resources/locales/fr.ts';
import { FALLBACK_LANGUAGE } from '#resources/translations.ts';

const i18n = createInstance();
void i18n.init({
  ...TRANSLATION_OPTIONS,
  initAsync: false,
  lng: FALLBACK_LANGUAGE,
  fallbackLng: FALLBACK_LANGUAGE,
  resources: { en: { translation: en }, fr: { translation: fr } },
});

export const t = i18n.getFixedT(null, 'translation');
export const currentLanguage = () => i18n.language;
export const setLanguage = (language: Language) => void i18n.changeLanguage(language);
