import { expect, test } from 'vitest';
import { hotelMatcher } from '#server/engine/sites/name-match.ts';

const match = hotelMatcher(
  Object.entries({
    HBV: 'Harbour View',
    HVA: 'Harbour View Annex',
    ELY: "Hôtel de l'Élysée",
    OPE: 'Example Royal Paris Opera',
    GUE: 'The Guest House',
    KIN: "King's Arms",
    N12: 'Motel 12',
    N13: 'Motel 13',
    ALE: 'Alder East',
    ALW: 'Alder West',
    LAN: 'Lantern Court',
    TOK: '東京 ホテル',
  }).map(([code, name]) => ({ code, name })),
);

test.each([
  ['harbour view', 'HBV'],
  ['FW-HARBOUR-VIEW-01', 'HBV'],
  ['fgt_HarbourView_2', 'HBV'],
  ['Harbor View', 'HBV'],
  ['Harbour View Annex', 'HVA'],
  ['Elysee', 'ELY'],
  ['Paris Opera', 'OPE'],
  ['Kings Arms', 'KIN'],
  ['motel-013', 'N13'],
  ['HBV-FW1', 'HBV'],
  ['Alder ALW', 'ALW'],
  ['東京 ホテル', 'TOK'],
])('%s is %s', (site, code) => {
  expect(match(site)).toMatchObject({ hotel: { code }, isGuest: false });
});

test.each([
  'Alder',
  'Harbour Lights',
  'Example Royal Paris Nord',
  'Motel 14',
  'Firewall 12',
  'Default site',
  'Office LAN',
  '---',
])('%s is no hotel for sure', (site) => {
  expect(match(site)).toBeUndefined();
});

test("a guest network is told by a word that is not in its hotel's name", () => {
  expect(match('Harbour View guest WiFi')).toMatchObject({ hotel: { code: 'HBV' }, isGuest: true });
  expect(match('Élysée (invités)')).toMatchObject({ hotel: { code: 'ELY' }, isGuest: true });
  expect(match('Guest House')).toMatchObject({ hotel: { code: 'GUE' }, isGuest: false });
});
