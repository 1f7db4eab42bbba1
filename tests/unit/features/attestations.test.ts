import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { wordContext, wordLoss, wordReason } from '#contract/explanation-words.ts';
import { inspect, levelsAfter } from '#server/connectors/manual-entries/findings.ts';
import { lastValidDay, redated, RENEWED } from '#server/connectors/manual-entries/validity.ts';
import { fileNameOf, fileTypeOf } from '#server/features/attestations/file-type.ts';
import { stretchesOf } from '#server/features/attestations/stretches.ts';
import { matchComebacks } from '#server/features/tasks/comebacks.ts';
import { addDays, createCalendar, daysFrom } from '#server/platform/time/calendar.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { coverageOf } from '#server/scoring/coverage.ts';
import { lossesOf } from '#server/scoring/losses.ts';
import { reasonsFor } from '#server/scoring/reasons.ts';
import { score } from '#server/scoring/score.ts';
import { png } from '#tests/support/pictures.ts';
import { modelOf } from '#tests/unit/scoring/facts.ts';

describe('a file', () => {
  const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part, 'latin1')));
  const length = (size, value) => Buffer.from(value.toString(16).padStart(2 * size, '0'), 'hex');
  const segment = (marker, content) => bytes('\xFF', marker, length(2, content.length + 2), content);
  const box = (name, content) => bytes(length(4, content.length + 8), name, content);

  const scan = bytes(segment('\xDA', 'scan'), 'pixels\xFF\x00more\xFF\xD9');
  const jpeg = (...segments) => bytes('\xFF\xD8', ...segments, segment('\xDB', 'tables'), scan);
  const exif = segment('\xE1', bytes('Exif\0\0', jpeg()));
  const heif = (brands, data = box('mdat', 'pixels, pixels')) =>
    bytes(box('ftyp', brands), box('meta', 'description'), data);
  const webp = bytes('RIFF\x10\0\0\0WEBPVP8L', 'pixels..');
  const pdf = '%PDF-1.4\n1 0 obj\n<<>>\nendobj\n%%EOF';

  test.each([
    ['a scanner’s JPEG', jpeg(segment('\xE0', 'JFIF\0')), 'image/jpeg'],
    ['a phone’s, with a thumbnail', jpeg(exif), 'image/jpeg'],
    ['one that a messenger stripped', jpeg(), 'image/jpeg'],
    [
      'one with a colour profile first, and fill bytes',
      jpeg(segment('\xE2', 'ICC'), '\xFF\xFF'),
      'image/jpeg',
    ],
    ['a motion photo, with its video', bytes(jpeg(exif), box('ftyp', 'mp42')), 'image/jpeg'],
    ['a screenshot with a trailer', bytes(png(2, 2), 'SEFT'), 'image/png'],
    ['a WebP', webp, 'image/webp'],
    ['an iPhone’s HEIC', heif('heic\0\0\0\0mif1MiHB'), 'image/heic'],
    ['one in 10 bits', heif('heix\0\0\0\0mif1'), 'image/heic'],
    ['one under the general brand', heif('mif1\0\0\0\0mif1heic'), 'image/heic'],
    ['one with a long length', heif('heic', bytes('\0\0\0\x01mdat', length(8, 22), 'pixels')), 'image/heic'],
    ['a PDF', bytes(pdf), 'application/pdf'],
    ['one with bytes around it', bytes('\xEF\xBB\xBF\r\n', pdf, '\r\0\0\0'), 'application/pdf'],
  ])('is taken: %s', (_, file, type) => {
    expect(fileTypeOf(file, 'file')).toBe(type);
  });

  test.each([
    ['nothing', bytes(''), 'is empty'],
    ['a program', bytes('MZ\x90\0', pdf), 'is not a JPEG'],
    ['a page', bytes('<html><script></script>', pdf), 'is not a JPEG'],
    ['a drawing', bytes('<svg xmlns="http://www.w3.org/2000/svg"/>'), 'is not a JPEG'],
    ['an archive with a PDF in it', bytes('PK\x03\x04scan.pdf', pdf), 'is not a JPEG'],
    ['a scanner’s TIFF', bytes('II*\0\x08\0\0\0'), 'is not a JPEG'],
    ['a Live Photo’s video', heif('qt  \0\0\0\0qt  '), 'is not a JPEG'],
    ['an AVIF', heif('avif\0\0\0\0mif1'), 'is not a JPEG'],
    ['a JPEG with only its thumbnail’s end', jpeg(exif).subarray(0, -3), 'cut short'],
    ['half a PNG', png(2, 2).subarray(0, -12), 'cut short'],
    ['half a WebP', webp.subarray(0, -1), 'cut short'],
    ['half a HEIC', heif('heic').subarray(0, -1), 'cut short'],
    ['half a PDF', bytes(pdf.slice(0, -6)), 'cut short'],
  ])('is refused: %s', (_, file, cause) => {
    expect(() => fileTypeOf(file, 'file')).toThrow(cause);
  });

  test('that is damaged anywhere is taken or refused, and never crashes the check', () => {
    const files = fc.constantFrom(jpeg(exif), png(2, 2), webp, heif('heic'), bytes(pdf));
    fc.assert(
      fc.property(files, fc.nat(60), fc.uint8Array({ maxLength: 20 }), (file, kept, noise) => {
        const outcome = () => {
          try {
            return fileTypeOf(bytes(file.subarray(0, kept), noise), 'file');
          } catch (error) {
            return error.problem.code;
          }
        };
        expect(outcome()).toMatch(/^(?:image|application)\/|^attestation_file_/);
      }),
      { seed: 7, numRuns: 200 },
    );
  });

  test.each([
    ['IMG_0042.JPG', 'IMG_0042.JPG'],
    ['IMG_0042.HEIC', 'IMG_0042.jpg'],
    ['image', 'image.jpg'],
    ['Scan 12.03.2026', 'Scan 12.03.2026.jpg'],
    ['setup.exe', 'setup.exe.jpg'],
    ['C:\\fakepath\\Re\u0301ception 10:30.jpeg', 'Réception 10_30.jpeg'],
    ['../../.jpg', 'file.jpg'],
    ['a\u202Egpj.\r\nb.jpg', 'a_gpj.__b.jpg'],
    [`${'é'.repeat(74)}🏨.jpg`, `${'é'.repeat(74)}.jpg`],
  ])('named %j is saved as %j', (sent, saved) => {
    expect(fileNameOf(sent, 'image/jpeg')).toBe(saved);
  });
});

describe('a validity', () => {
  test('counts its first day', () => {
    expect([1, 90, null].map((days) => lastValidDay('2026-01-01', days))).toEqual([
      '2026-01-01',
      '2026-03-31',
      null,
    ]);
  });

  test.each([
    ['leaves an old tick 14 days', '2025-01-01', null, 90, '2026-06-15'],
    ['runs from a recent tick', '2026-05-01', null, 90, '2026-07-29'],
    ['that is shortened leaves 14 days', '2026-04-01', '2027-03-31', 30, '2026-06-15'],
    ['that is shortened puts off no end', '2026-03-08', '2026-06-05', 30, '2026-06-05'],
    ['that is lengthened extends', '2026-03-08', '2026-06-05', 100, '2026-06-15'],
    ['that is removed leaves no end', '2026-03-08', '2026-06-05', null, null],
  ])('%s', (_, firstDay, validUntil, days, end) => {
    expect(redated({ firstDay, validUntil }, days, '2026-06-01')).toBe(end);
  });
});

describe('a manual group', () => {
  const t = translator('en');
  const now = new Date('2026-06-01T12:00:00Z');
  const groups = [1, 2, 3].map((pid) => ({ pid, values: [10 * pid, 0, 0] }));
  const model = modelOf({ groups });
  for (const category of model.manualEntries.categories) category.name = `Check ${category.id.at(-1)}`;

  /** The first is on until 31 May, the second for good, and the third is off. */
  const factsOn = (day, exempt = []) => ({
    groups: groups.map(({ pid }) => ({ id: pid, description: '' })),
    toggles: [
      { groupId: 1, isOn: true, setAt: now, validUntil: '2026-05-31' },
      { groupId: 2, isOn: true, setAt: now },
    ],
    exempt,
    day,
  });
  const readingsOf = (facts, fixed = []) => ({
    manualEntries: { ...levelsAfter(facts, model)(new Set(fixed), now), arrivedAt: now.toISOString() },
  });
  const dayOf = (facts, own = model) => ({ model: own, readings: readingsOf(facts), bonus: 0, cap: 100 });
  const explain = (earlier, later) =>
    reasonsFor(earlier, later, 'overall', createCalendar('UTC')).map((reason) => [
      wordReason(t, reason),
      wordContext(t, reason),
      Math.round(reason.points),
    ]);

  test('stops counting after its last day, for a reason of its own, and a renewal is worth as much', () => {
    const expired = factsOn('2026-06-01');
    expect(explain(dayOf(factsOn('2026-05-31')), dayOf(expired))).toEqual([
      ['“Check 1” has expired', 'Expiry · Manual entries', -17],
    ]);
    expect(lossesOf(model, readingsOf(expired), 'overall').map((loss) => wordLoss(t, loss))).toEqual([
      '“Check 3” is switched off',
      '“Check 1” has expired',
    ]);
    expect(readingsOf(expired, ['group-1'])).toEqual(readingsOf(factsOn('2026-05-31')));
  });

  test('that is not applicable has no mass, lowers no coverage, and retires its finding', () => {
    const [applying, exempt] = [factsOn('2026-05-31'), factsOn('2026-05-31', [3])];
    expect(score(model, readingsOf(exempt)).overall).toBe(100);
    expect(coverageOf(model, readingsOf(exempt), ['manualEntries'], now)).toMatchObject({
      coverage: 100,
      notMeasured: [],
    });
    expect(explain(dayOf(applying), dayOf(exempt))).toEqual([
      ['“Check 3” is now not applicable, and does not count', 'Not applicable', 50],
    ]);
    expect(explain(dayOf(exempt), dayOf(applying))).toEqual([
      ['“Check 3” applies again, and counts', 'Applicable again', -50],
    ]);
    const { findings, closureOf } = inspect(exempt, model);
    expect([findings, closureOf(inspect(applying, model).findings[0])]).toEqual([[], 'retired']);
  });

  test('that is new and not applicable moves nothing', () => {
    const before = dayOf(factsOn('2026-06-01'), modelOf({ groups: groups.slice(0, 2) }));
    expect(explain(before, dayOf(factsOn('2026-06-01', [3])))).toEqual([]);
  });

  test('that expires opens a finding, which a renewal fixes and which reopens no task', () => {
    const [finding] = inspect(factsOn('2026-06-10'), model).findings;
    expect(finding).toMatchObject({ key: 'group-1', since: '2026-06-01', effect: RENEWED });
    expect(inspect(factsOn('2026-05-31'), model).closureOf(finding)).toBe('fixed');

    const spell = { source: 'manualEntries', key: 'group-1', machine: null, opened_at: now };
    const comebacks = (effect) =>
      matchComebacks([{ ...spell, effect }], [{ ...spell, closed_at: now, task_id: 1 }]);
    expect([RENEWED, 'switched on'].map((effect) => comebacks(effect).length)).toEqual([0, 1]);
  });
});

test('stretches cover a period once, each day as it ended', () => {
  const day = (number) => addDays('2026-03-01', number);
  const spell = (from, to, fields = {}) => ({ startedOn: day(from), endedOn: to && day(to), ...fields });
  const ticks = [
    spell(-9, 3, { validUntil: null, attestationId: null }),
    spell(3, 3, { validUntil: day(90), attestationId: 1 }),
    spell(5, 8, { validUntil: day(9), attestationId: 2 }),
    spell(8, null, { validUntil: day(12), attestationId: 3 }),
  ];
  const stretches = stretchesOf({ first: day(0), last: day(19) }, ticks, [spell(15, 17)]);
  expect(stretches.map(({ first, last, state }) => [state, daysFrom(first, last).length])).toEqual([
    ['ticked', 3],
    ['missing', 2],
    ['attested', 8],
    ['expired', 2],
    ['not_applicable', 2],
    ['expired', 3],
  ]);
});
