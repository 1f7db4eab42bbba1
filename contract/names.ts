const collator = new Intl.Collator('en', { numeric: true, sensitivity: 'base' });

/** Orders names as people read them: whatever their case and accents, and PC-2 before PC-10. */
export const compareNames = (a: string, b: string): number => collator.compare(a, b);

const ACCENTS_AND_APOSTROPHES = /[\p{M}'’‘ʼ`´]/gu;

/** What searches compare: text without case, accents or apostrophes. */
export const fold = (text: string) =>
  text.normalize('NFD').replace(ACCENTS_AND_APOSTROPHES, '').toLowerCase();
