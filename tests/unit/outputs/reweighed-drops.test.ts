import { expect, test } from 'vitest';
import { wordAlerts } from '#contract/alert-words.ts';
import { detectScoreAlerts } from '#server/outputs/alerts/rules.ts';
import { translator } from '#server/platform/translation/translate.ts';

/** Looks once after each step of `[own move, move from an edit, day]`, from 80, and gives each look's drop. */
function dropsAfter(...steps) {
  const editedBy = [0];
  let overall = 80;
  let baselines = [];
  return [[0, 0], ...steps]
    .map(([own, edit, day = '2026-06-17']) => {
      overall += own + edit;
      if (edit !== 0) editedBy.push(editedBy.at(-1) + edit);
      const since = (version = 0) => editedBy.at(-1) - editedBy[version];
      const edits = {
        overall: since(baselines[0]?.version),
        peak: since(baselines[0]?.peak_version),
        sources: 0,
      };
      const hotel = { hotelId: 1, isOpen: true, day, overall, cap: 100, sourceCount: 1 };
      const found = detectScoreAlerts([{ ...hotel, version: editedBy.length - 1, edits }], baselines, 10);
      baselines = found.baselines;
      return found.alerts[0]?.hotels[0].figures;
    })
    .slice(1);
}

test('a drop after an edit is told from the score that the edit left', () => {
  expect(dropsAfter([0, -30], [-11, 0])).toEqual([undefined, { before: 50, score: 39 }]);
});

test('small falls on both sides of an edit add up within a day, from a score that the hotel really had', () => {
  expect(dropsAfter([-6, 0], [0, 15], [-6, 0]).at(-1)).toEqual({ before: 80, score: 83, weight_points: 15 });
  expect(dropsAfter([-6, 0], [0, -15], [-3, 0]).at(-1)).toBeUndefined();
});

test('an edit overnight is taken off too', () => {
  expect(dropsAfter([-6, 0], [-6, -20, '2026-06-18'])).toEqual([undefined, undefined]);
  expect(dropsAfter([-11, -20, '2026-06-18'])).toEqual([{ before: 80, score: 49, weight_points: -20 }]);
});

test("mails and notifications give the hotel's own fall, and the edit's part beside it", () => {
  const hotels = [{ pid: 1, name: 'Oak', before: 80, score: 83, weight_points: 15 }];
  const [{ title }] = wordAlerts(translator('en'), { alerts: [{ kind: 'drop', source: null, hotels }] }, 5);
  expect(title).toBe('Oak fell by 12 to 83, not counting +15 from weight changes');
});
