import { createInstance } from 'i18next';
import type { NamedSource } from '#contract/calls/source-names.ts';
import type { Language } from '#contract/fields.ts';
import { standInFor } from '#contract/own-stand-ins.ts';
import { OWN_WORDS, ownWords, TRANSLATION_OPTIONS } from '#contract/own-words.ts';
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
  parseMissingKeyHandler: (key, defaultValue): string => standInFor(t, key) ?? defaultValue ?? key,
});

export const t = i18n.getFixedT(null, 'translation');
export const currentLanguage = () => i18n.language;
export const setLanguage = (language: Language) => void i18n.changeLanguage(language);
export const setOwnWords = (sources: NamedSource[]) =>
  void i18n.addResourceBundle(FALLBACK_LANGUAGE, OWN_WORDS, ownWords(sources));
