import type { Language } from '#contract/fields.ts';

/** Each in its own language, so that someone who cannot read the current one finds theirs. */
export const LANGUAGE_OPTIONS: { value: Language; label: string }[] = [
  { value: 'en', label: 'English' },
  { value: 'fr', label: 'Français' },
];
