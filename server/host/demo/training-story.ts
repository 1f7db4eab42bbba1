// Who works at each demo hotel, and what the training tool's exports said of them. No I/O.
import { diceFor } from './dice.ts';
import { FEATURED, type DemoHotel } from './hotels.ts';
import { neglectOf, type StoryDay } from './story.ts';

const DAYS_BETWEEN_EXPORTS = 14;
/** The source was added on this day too. The last export before the opening is then four days old. */
export const FIRST_EXPORT_ON = -326;
const FELL_SILENT_ON = -60;
/** Everyone owes a refresher twice a year, each in their own fortnight. */
const EXPORTS_PER_COURSE = 13;

const FIRST_NAMES =
  'Ada Bo Cleo Dev Eli Fay Gus Hana Ivo Jo Kai Lena Milo Noor Oli Pia Quinn Rui Sol Tess Uma Vic Wren'.split(
    ' ',
  );
/** The two lists' lengths share no factor, so a hotel has no name twice. */
const LAST_NAMES = 'Anybody Dummy Figment Madeup Nobody Notreal Pretend Standin Testcase'.split(' ');

export interface Learner {
  name: string;
  hasCompleted: boolean;
}

/** An export is made in the evening, and imported the next day. */
export const newestExport = (day: StoryDay): StoryDay =>
  day - 1 - ((day - 1 - FIRST_EXPORT_ON) % DAYS_BETWEEN_EXPORTS);

/** The day of the newest export that lists a hotel. */
export function lastExportOf({ code }: DemoHotel, day: StoryDay): StoryDay | undefined {
  if (code === FEATURED.untrained || day <= FIRST_EXPORT_ON) return undefined;
  const newest = newestExport(day);
  return code === FEATURED.staleTraining ? Math.min(newest, FELL_SILENT_ON) : newest;
}

/** A hotel's staff in the export of that day. */
export function learnersAt(hotel: DemoHotel, exportedOn: StoryDay): Learner[] {
  const dice = diceFor(hotel.code, 'learners');
  const round = (exportedOn - FIRST_EXPORT_ON) / DAYS_BETWEEN_EXPORTS;
  // The tool was new to everyone at first.
  const neglect = Math.min(1, neglectOf(hotel, 'training')(exportedOn) + 0.5 * Math.exp(-round / 6));

  return Array.from({ length: 6 + Math.round(hotel.computers / 4) }, (_, person) => {
    const elapsed = round + Math.floor(dice(person, -1) * EXPORTS_PER_COURSE);
    const [course, roundsOwed] = [Math.floor(elapsed / EXPORTS_PER_COURSE), elapsed % EXPORTS_PER_COURSE];
    const stillOwing = (0.2 + 0.7 * neglect) * (0.55 + 0.4 * neglect) ** roundsOwed;
    const nth = person + 7 * hotel.number;
    return {
      name: `${FIRST_NAMES[nth % FIRST_NAMES.length]} ${LAST_NAMES[nth % LAST_NAMES.length]}`,
      hasCompleted: dice(person, course) >= stillOwing,
    };
  });
}
