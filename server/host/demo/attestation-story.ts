// Which attestations each demo hotel submitted, and when. No I/O.
import { TEMPLATES, type TemplateId } from '#contract/attestation-templates.ts';
import { diceFor } from './dice.ts';
import { FEATURED, type DemoHotel } from './hotels.ts';
import { HISTORY_DAYS, type Story, type StoryDay } from './story.ts';

export const DEMO_TEMPLATES = [
  'terminal-inspection',
  'rogue-wifi',
  'firewall-rules',
] as const satisfies TemplateId[];
export type DemoTemplate = (typeof DEMO_TEMPLATES)[number];

interface Submission {
  status: 'approved' | 'rejected' | 'waiting';
  submittedOn: StoryDay;
  decidedOn: StoryDay | null;
}

interface Scene {
  /** How many days before the opening the newest approved one was submitted. Null if there never was one. */
  age: number | null;
  renewal?: 'rejected' | 'waiting';
  lapsesInMarch?: true;
}

export const NOT_APPLICABLE = {
  hotel: FEATURED.stale,
  template: 'terminal-inspection',
  reason: 'Guests pay online before they arrive, so the hotel has no card terminal.',
};

/** What the demo shows off. The rest follows from each hotel's neglect. */
const SCENES: Record<string, Partial<Record<DemoTemplate, Scene>>> = {
  [FEATURED.recovering]: {
    'terminal-inspection': { age: 99 },
    'rogue-wifi': { age: 81, renewal: 'rejected' },
    'firewall-rules': { age: 168, renewal: 'waiting' },
  },
  [FEATURED.capped]: { 'terminal-inspection': { age: 104, renewal: 'waiting' } },
  HAL: {
    'terminal-inspection': { age: 10, lapsesInMarch: true },
    'rogue-wifi': { age: 84, renewal: 'waiting' },
  },
  PEB: { 'rogue-wifi': { age: 120, renewal: 'rejected' }, 'firewall-rules': { age: null } },
  KIT: { 'firewall-rules': { age: 215, renewal: 'waiting' } },
};

const DAYS_BETWEEN_REVIEWS = 7;

/** The queue is worked through once a week, which also saves the start most of its writes. */
const reviewAfter = (day: StoryDay): StoryDay =>
  day === -HISTORY_DAYS ? day : -1 - DAYS_BETWEEN_REVIEWS * Math.floor((-2 - day) / DAYS_BETWEEN_REVIEWS);

const decided = (status: 'approved' | 'rejected', submittedOn: StoryDay): Submission => ({
  status,
  submittedOn,
  decidedOn: reviewAfter(submittedOn),
});

/** Of the latest March that is over. */
function midMarch(story: Story): StoryDay {
  const year = Number(story.dateOf(0).slice(0, 4));
  return story.dayOn(`${story.dayOn(`${year}-04-01`) <= 0 ? year : year - 1}-03-16`);
}

/** It is told backwards from today, as far as the first day of history, on which the hotels first submitted. */
function approvalDays(story: Story, hotel: DemoHotel, template: DemoTemplate, scene?: Scene): StoryDay[] {
  const dice = diceFor(hotel.code, template);
  const validity = TEMPLATES[template].validity_days;
  const age = scene ? scene.age : 2 + Math.floor(dice(0) * validity * (0.8 + 0.6 * hotel.neglect));
  if (age === null) return [];

  const lapse = scene?.lapsesInMarch ? midMarch(story) : -Infinity;
  const days = [-age];
  for (let day = -age; day > -HISTORY_DAYS; days.unshift(day)) {
    const isLate = dice(day) < 0.7 * (hotel.formerNeglect ?? hotel.neglect);
    const spread = Math.floor(dice(day, 1) * (isLate ? 40 : 7));
    const before = day - validity + (isLate ? -spread : DAYS_BETWEEN_REVIEWS + spread);
    const lapses = day > lapse && before <= lapse;
    // With no room to run out by then, the hotel simply began late.
    if (lapses && lapse - validity < -HISTORY_DAYS) break;
    day = Math.max(-HISTORY_DAYS, lapses ? Math.min(before, lapse - validity) : before);
  }
  return days;
}

/** One hotel's submissions for one template, oldest first. */
export function submissionsOf(story: Story, hotel: DemoHotel, template: DemoTemplate): Submission[] {
  if (hotel.code === NOT_APPLICABLE.hotel && template === NOT_APPLICABLE.template) return [];
  const scene = SCENES[hotel.code]?.[template];
  const submissions = approvalDays(story, hotel, template, scene).map((day) => decided('approved', day));
  if (scene?.renewal === 'rejected') submissions.push(decided('rejected', -4));
  if (scene?.renewal === 'waiting') submissions.push({ status: 'waiting', submittedOn: -2, decidedOn: null });
  return submissions;
}
