import { valuesAfter } from '#server/features/quests/fields.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import { readPeople } from './attestations.ts';
import { SEABOARD, type DemoHotel } from './hotels.ts';
import type { Story, StoryDay } from './story.ts';

interface DemoQuest {
  openedOn: StoryDay;
  title: string;
  description: string;
  score: number;
  criterion?: [api: string, category: string, value: string];
  /** It is for every hotel, unless one of these is given. */
  isFor?: (hotel: DemoHotel) => boolean;
  tag?: string;
  /** A hotel's "I did it" of the day before the opening, which still waits. */
  claim?: { hotel: string; note: string };
}

const QUESTS: DemoQuest[] = [
  {
    openedOn: -52,
    title: 'Encrypt every disk',
    description: 'A stolen computer should give nothing away. Turn on disk encryption on every one.',
    score: 2,
    criterion: ['sentinel-one', 'disk-encryption', 'disk-not-encrypted'],
  },
  {
    openedOn: -6,
    title: 'Remove critical applications',
    description: 'Update or uninstall every application that is rated a critical risk.',
    score: 1.5,
    criterion: ['sentinel-one', 'application-risk-level', 'critical'],
  },
  {
    openedOn: -24,
    title: 'Two weeks without a botnet contact',
    description: 'Find the computers that call botnet addresses, and have them cleaned.',
    score: 3,
    criterion: ['dns-filter', 'threats', 'botnet'],
    isFor: ({ neglect }) => neglect > 0.5,
  },
  {
    openedOn: -9,
    title: 'No passwords in files',
    description: 'Move shared passwords into the password manager, and keep it that way for two weeks.',
    score: 1,
    criterion: ['threatspike-labs', 'password-file-detected', 'password-file-detected'],
  },
  {
    openedOn: -20,
    title: 'Hold a phishing drill',
    description: 'Walk the front desk through a false booking e-mail, then say that you did it.',
    score: 2,
    tag: SEABOARD,
    claim: {
      hotel: 'HAL',
      note: 'Held at the handover, with both shifts. Two of the nine clicked the link.',
    },
  },
];

export const FIRST_QUEST_DAY = Math.min(...QUESTS.map(({ openedOn }) => openedOn));

/** Creates the quests that an admin opened on that day. Which hotels then do them is up to the real rules. */
export async function openQuests(
  trx: Transaction,
  story: Story,
  day: StoryDay,
  hotels: Map<number, DemoHotel>,
) {
  for (const { criterion, isFor, tag, claim, ...quest } of QUESTS.filter(
    ({ openedOn }) => openedOn === day,
  )) {
    const [api, category, value] = criterion ?? [];
    const at = story.momentOn(day, 0);
    const { id } = await trx
      .insertInto('quests')
      .values({
        ...(await valuesAfter(trx, { ...quest, api, category, value })),
        has_all_hotels: !isFor && !tag,
        tag,
        created_at: at,
        updated_at: at,
      })
      .returning('id')
      .executeTakeFirstOrThrow();
    const named = [...hotels].filter(([, hotel]) => isFor?.(hotel));
    await insertMany(
      trx,
      'quest_hotels',
      named.map(([hotelId]) => ({ quest_id: id, property_id: hotelId })),
    );

    const [hotelId, hotel] = [...hotels].find(([, { code }]) => code === claim?.hotel) ?? [];
    if (!claim || !hotelId || !hotel) continue;
    await trx
      .insertInto('attestations')
      .values({
        property_id: hotelId,
        quest_id: id,
        name: quest.title,
        note: claim.note,
        status: 'waiting',
        submitted_by: (await readPeople(trx))(hotel).submitter,
        submitted_at: story.momentOn(-1, 0.5),
      })
      .execute();
  }
}
