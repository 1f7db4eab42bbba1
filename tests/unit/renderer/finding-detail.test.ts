import i18next from 'i18next';
import { expect, test, vi } from 'vitest';
import { wordDetail } from '#renderer/shared/finding-detail.ts';
import en from '#resources/locales/en.ts';
import fr from '#resources/locales/fr.ts';

// Numbers are formatted beside dates, so the API client loads, and it looks for its bridge.
vi.hoisted(() => vi.stubGlobal('window', { hotelPosture: {} }));
vi.unstubAllGlobals();

await i18next.init({
  lng: 'fr',
  resources: { en: { translation: en }, fr: { translation: fr } },
  interpolation: { escapeValue: false },
});

test.each([
  ['Reference: A-7 · Sensor mode: strict', 'Référence : A-7 · Sensor mode: strict'],
  ['{"host":"PC-1","reference":"A-7","sensorMode":"stri', 'Référence : A-7 · Sensor mode: stri'],
  ['Seen at 10:30: twice', 'Seen at 10:30: twice'],
])('the detail %j reads in French as %j', (detail, worded) => {
  expect(wordDetail(detail).replaceAll(/\s/g, ' ')).toBe(worded);
});
