import { createInstance } from 'i18next';
import type { Language } from '#contract/fields.ts';
import en from '#resources/locales/en.ts';
import fr from '#resources/locales/fr.ts';
import { FALLBACK_LANGUAGE } from '#resources/translations.ts';

const i18n = createInstance();
void i18n.init({
  initAsync: false,
  lng: FALLBACK_LANGUAGE,
  fallbackLng: FALLBACK_LANGUAGE,
  resources: { en: { translation: en }, fr: { translation: fr } },
  // Menus and native dialogs show plain text.
  interpolation: { escapeValue: false },
});

export const t = i18n.getFixedT(null, 'translation');
export const currentLanguage = () => i18n.language;
export const setLanguage = (language: Language) => void i18n.changeLanguage(language);
