import { createInstance, type TFunction } from 'i18next';
import type { NamedSource } from '#contract/calls/source-names.ts';
import type { Language } from '#contract/fields.ts';
import { OWN_WORDS, ownWords, TRANSLATION_OPTIONS } from '#contract/own-words.ts';
import en from '#resources/locales/en.ts';
import fr from '#resources/locales/fr.ts';
import { FALLBACK_LANGUAGE } from '#resources/translations.ts';

export type Translator = (language: Language) => TFunction;

/** For text that names a source or a criterion, which may be among the group's own. */
export function translatorWith(ownSources: NamedSource[]): Translator {
  const i18n = createInstance();
  void i18n.init({
    ...TRANSLATION_OPTIONS,
    initAsync: false,
    fallbackLng: FALLBACK_LANGUAGE,
    resources: { en: { translation: en, [OWN_WORDS]: ownWords(ownSources) }, fr: { translation: fr } },
  });
  return (language) => i18n.getFixedT(language);
}

/** It has no words for own sources. */
export const translator = translatorWith([]);
