const ACCENTS_AND_APOSTROPHES = /[\p{M}'’‘ʼ`´]/gu;

const fold = (text: string) => text.normalize('NFD').replace(ACCENTS_AND_APOSTROPHES, '').toLowerCase();

/** Whether one of the texts holds what was typed, whatever its case, accents and apostrophes. */
export function matchesSearch(search: string, texts: (string | null | undefined)[]): boolean {
  const wanted = fold(search.trim());
  return texts.some((text) => fold(text ?? '').includes(wanted));
}
