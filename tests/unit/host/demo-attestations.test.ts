import { expect, test } from 'vitest';
import { TEMPLATES } from '#contract/attestation-templates.ts';
import { DEMO_TEMPLATES, submissionsOf } from '#server/host/demo/attestation-story.ts';
import { DEMO_HOTELS, tagsOf } from '#server/host/demo/hotels.ts';
import { createStory, HISTORY_DAYS } from '#server/host/demo/story.ts';
import { createCalendar, daysFrom } from '#server/platform/time/calendar.ts';

const SEABOARD = DEMO_HOTELS.filter((hotel) => tagsOf(hotel).Region === 'Seaboard');

test.each([
  ['2027-03-31', 2026],
  ['2027-04-01', 2027],
  ['2027-06-17', 2027],
  ['2027-12-31', 2027],
])('opened on %s, the demo has attestations and a lapse at the Seaboard in March %i', (opening, year) => {
  const story = createStory(new Date(`${opening}T12:00:00Z`), createCalendar('UTC'));
  const march = daysFrom(`${year}-03-01`, `${year}-03-31`).map((date) => story.dayOn(date));
  const standsOn = (hotel, template) => (day) =>
    submissionsOf(story, hotel, template).some(
      ({ status, submittedOn, decidedOn }) =>
        status === 'approved' && decidedOn <= day && day < submittedOn + TEMPLATES[template].validity_days,
    );

  for (const hotel of SEABOARD)
    expect(
      DEMO_TEMPLATES.some((template) => march.some(standsOn(hotel, template))),
      hotel.name,
    ).toBe(true);
  const lapsing = SEABOARD.find(({ code }) => code === 'HAL');
  expect(standsOn(lapsing, 'terminal-inspection')(story.dayOn(`${year}-03-16`))).toBe(false);

  // As on a real server: within history, and never two waiting at once.
  for (const hotel of DEMO_HOTELS) {
    for (const template of DEMO_TEMPLATES) {
      const days = submissionsOf(story, hotel, template).flatMap((each) => [
        each.submittedOn,
        each.decidedOn ?? -1,
      ]);
      const bounded = [-HISTORY_DAYS, ...days, -1];
      expect(bounded).toEqual(bounded.toSorted((one, other) => one - other));
    }
  }
});
