import i18next, { type InitOptions } from 'i18next';
import { initReactI18next } from 'react-i18next';
import type { NamedSource } from '#contract/calls/source-names.ts';
import { type Language, language } from '#contract/fields.ts';
import { OWN_WORDS, ownWords, TRANSLATION_OPTIONS } from '#contract/own-words.ts';
import firstEnglish from '#resources/locales/en-first.ts';
import { FALLBACK_LANGUAGE } from '#resources/translations.ts';

const STORAGE_KEY = 'language';
const OWN_WORDS_CHANGED = 'ownWordsChanged';

const languageOrFallback = language.catch(FALLBACK_LANGUAGE);

export const currentLanguage = (): Language => languageOrFallback.parse(i18next.language);

/** Switches the interface, and remembers the choice on this device. */
export async function setLanguage(chosen: Language): Promise<void> {
  if (chosen === 'fr' && !i18next.hasResourceBundle('fr', 'translation')) {
    const french = await import('#resources/locales/fr.ts');
    i18next.addResourceBundle('fr', 'translation', french.default);
  }
  await i18next.changeLanguage(chosen);
  document.documentElement.lang = chosen;
  localStorage.setItem(STORAGE_KEY, chosen);
}

/** The app starts with only the first screens' English. */
export async function loadRestOfEnglish(): Promise<void> {
  const english = await import('#resources/locales/en.ts');
  i18next.addResourceBundle('en', 'translation', english.default);
}

/** Replaces the admins' words for their sources, and redraws the screens. Every language falls back on them. */
export function setOwnWords(sources: NamedSource[]): void {
  i18next.addResourceBundle(FALLBACK_LANGUAGE, OWN_WORDS, ownWords(sources));
  i18next.emit(OWN_WORDS_CHANGED);
}

export async function startTranslations(
  wordMissingKey: InitOptions['parseMissingKeyHandler'],
): Promise<void> {
  await i18next.use(initReactI18next).init({
    ...TRANSLATION_OPTIONS,
    lng: FALLBACK_LANGUAGE,
    fallbackLng: FALLBACK_LANGUAGE,
    resources: { en: { translation: firstEnglish } },
    parseMissingKeyHandler: wordMissingKey,
    react: { bindI18n: `languageChanged ${OWN_WORDS_CHANGED}` },
  });
  const wanted = language.safeParse(localStorage.getItem(STORAGE_KEY) ?? navigator.language.slice(0, 2));
  // If the catalogue cannot be loaded, English is better than an empty window.
  if (wanted.success) await setLanguage(wanted.data).catch(reportError);
}
