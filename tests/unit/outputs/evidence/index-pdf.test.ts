import { expect, test } from 'vitest';
import { SIGNALS } from '#contract/catalogue/index.ts';
import { originOf, REQUIREMENT_IDS, REQUIREMENT_NUMBERS } from '#contract/requirements.ts';
import { drawIndex } from '#server/outputs/evidence/index-pdf/draw-index.ts';
import { textOf } from '#tests/support/pdf.ts';

const NAMES = [
  'Ξενοδοχείο Θάλασσα',
  '東京ベイホテル',
  'فندق الواحة',
  `Grand ${'Very Long '.repeat(18)}Palace`,
];
const hotels = Array.from({ length: 150 }, (_, index) => ({
  pid: index + 1,
  code: `H${index + 1}`,
  name: NAMES[index] ?? `Hotel ${index + 1}`,
}));
const stale = {
  kind: 'stale',
  source: 'fortinet',
  count: 450,
  hotels: hotels.map(({ pid }) => ({ pid, count: 3 })),
};

function requirementOf(id) {
  const origin = SIGNALS.includes(id) ? originOf(id) : null;
  const totals = (origin?.figures ?? []).map((figure) => ({ figure, count: 2 }));
  const shares = (origin?.shares ?? []).map((criterion) => ({ criterion, count: 31, of: 112 }));
  const at_end = { day: '2026-03-31', hotels: 150, totals, shares };
  return {
    id,
    ...REQUIREMENT_NUMBERS[id],
    source: origin?.source ?? null,
    status: origin ? 'gaps' : 'no_evidence',
    support: origin && { hotels: 150, days: 4200, of_days: 4650, at_end, findings: null, attestations: null },
    gaps: [id === 'logs' ? stale : { kind: 'not_covered', source: null, count: 9, hotels: [] }],
  };
}

const indexIn = (language) =>
  drawIndex({
    language,
    takenBy: 'ida@example.com',
    takenAt: new Date('2026-04-02T22:30:00Z'),
    timeZone: 'Europe/Paris',
    tags: ['Region:Iberia'],
    hotels: 'group',
    files: [
      { path: 'findings.csv', rows: 1200, bytes: 64_000, sha256: '' },
      { path: 'attestations/1.png', bytes: 100, sha256: '' },
      { path: 'attestations/2.png', bytes: 200, sha256: '' },
    ],
    evidence: {
      from: '2026-03-01',
      to: '2026-03-31',
      is_unfinished: false,
      hotels,
      own_sources: [],
      not_covered: [{ by: 'ledger', from: '2026-03-01', to: '2026-03-09' }],
      requirements: REQUIREMENT_IDS.map(requirementOf),
    },
  });

test('the index has its scope, every number, every hotel of a gap, and the files', async () => {
  const text = await textOf(await indexIn('en'));
  const numbers = Object.values(REQUIREMENT_NUMBERS).flatMap(({ pci, cis }) => [...pci, ...cis]);
  const expected = [
    '150 hotels · Region: Iberia',
    'ida@example.com · 3 April 2026 at 00:30',
    '1 March 2026 to 9 March 2026: before the findings ledger began',
    'our own judgement',
    '31 of 112 disks are not encrypted',
    'Fortinet data was stale (150 hotels, 450 days in all)',
    `${NAMES[0]} (3 days)`,
    `${NAMES[3]} (3 days)`,
    'Hotel 150 (3 days)',
    'Hotel 150 (H150)',
    '1,200 64,000 attestations/ 2 photos and PDFs of the attestations – 300',
    'sha256sum -c SHA256SUMS',
    ...numbers,
  ];
  expect(expected.filter((words) => !text.includes(words))).toEqual([]);
  expect(text).not.toMatch(/complian|evidence\w*\.\w|\{\{/i);
});

test('in French it has all its words, and claims no conformity', async () => {
  const text = await textOf(await indexIn('fr'));
  expect(text).toContain('Du 1 mars 2026 au 9 mars 2026 : avant le début du registre');
  expect(text).not.toMatch(/conform|evidence\w*\.\w|\{\{/i);
});
