import { takesAttestations } from '#contract/calls/manual-entries.ts';
import { groupBy } from '#contract/group-by.ts';
import { findUser } from '#server/accounts/users/queries.ts';
import type { ManualFacts } from '#server/connectors/manual-entries/findings.ts';
import { addManualGroup } from '#server/connectors/manual-entries/groups.ts';
import { readManualGroups } from '#server/connectors/manual-entries/queries.ts';
import { templateGroup } from '#server/connectors/manual-entries/templates.ts';
import { setToggles } from '#server/connectors/manual-entries/toggles.ts';
import type { ScoreChange } from '#server/engine/score-change.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { DEMO_TEMPLATES } from '../attestation-story.ts';
import { addAttestations, REVIEW_ROLL } from '../attestations.ts';
import { diceFor } from '../dice.ts';
import type { DemoHotel } from '../hotels.ts';
import { DEMO_USERS } from '../people.ts';
import { HISTORY_DAYS, type Story, type StoryDay } from '../story.ts';

const values = (awareness_score: number, compliance_score: number, experience_score: number) => ({
  awareness_score,
  compliance_score,
  experience_score,
});

const MANUAL_GROUPS = [
  {
    name: 'Staff training',
    description: "All staff took this year's security course.",
    ...values(30, 10, 0),
  },
  { name: 'Card payment audit', description: 'The yearly self-assessment is signed.', ...values(0, 20, 0) },
  {
    name: 'Backup restore test',
    description: 'A backup was restored within six months.',
    ...values(0, 10, 20),
  },
  {
    name: 'Shared logins',
    description: 'Several people use one account.',
    ...values(5, 10, 0),
    deduct_score: true,
  },
];

export async function addManualGroups(change: ScoreChange) {
  for (const group of MANUAL_GROUPS) await addManualGroup(change, group);
  for (const template of DEMO_TEMPLATES) await addManualGroup(change, templateGroup(template, 'en'));
}

/** Some hotels have done a good thing from the start, some came to it in the past months, and some never. */
function toggleOf(hotel: DemoHotel, groupName: string, deducts: boolean) {
  const dice = diceFor(hotel.code, groupName);
  const isWell = dice(0) > 0.8 * hotel.neglect;
  const cameLate = isWell && !deducts && dice(1) < (hotel.formerNeglect ?? hotel.neglect);
  return { isOn: isWell !== deducts, setOn: cameLate ? -Math.ceil(200 * dice(2)) : -HISTORY_DAYS };
}

/** The toggles that approved attestations set, each on the day of its approval. */
async function readApprovals(db: Database, story: Story) {
  const approved = await db
    .selectFrom('attestations')
    .selectAll()
    .where('status', '=', 'approved')
    .orderBy('id')
    .execute();
  return approved.flatMap(
    ({ id, property_id, group_id, submitted_by, submitted_at, decided_at, valid_until }) =>
      group_id && decided_at
        ? {
            hotelId: property_id,
            groupId: group_id,
            isOn: true,
            setOn: story.dayAt(decided_at),
            setAt: submitted_at,
            setBy: submitted_by,
            validUntil: valid_until,
            attestationId: id,
          }
        : [],
  );
}

/** The toggles that the admin set in the past, and those that attestations did, each on its day. */
export async function planToggles(db: Database, story: Story, hotels: Map<number, DemoHotel>) {
  await addAttestations(db, story, hotels);
  const { groups } = await readManualGroups(db);
  const admin = await findUser(db, DEMO_USERS.admin.email);
  const ticks = groups
    .filter((group) => !takesAttestations(group))
    .flatMap(({ pid, name, deduct_score }) =>
      [...hotels].map(([hotelId, hotel]) => {
        const toggle = toggleOf(hotel, name, deduct_score);
        return { ...toggle, hotelId, groupId: pid, setAt: story.momentOn(toggle.setOn, 0) };
      }),
    );
  const toggles = [...ticks, ...(await readApprovals(db, story))];
  const togglesAt = groupBy(toggles, ({ hotelId }) => hotelId);
  const exemptions = await db.selectFrom('manual_exemptions').select(['property_id', 'group_id']).execute();

  function standingOn(hotelId: number, day: StoryDay) {
    const set = togglesAt.get(hotelId)?.filter(({ setOn }) => setOn <= day) ?? [];
    return [...new Map(set.map((toggle) => [toggle.groupId, toggle])).values()];
  }

  return {
    setOn: (trx: Transaction, day: StoryDay) =>
      setToggles(
        { trx, now: story.momentOn(day, REVIEW_ROLL) },
        toggles.filter(({ setOn }) => setOn === day),
        admin?.id ?? null,
      ),

    factsOn: (hotelId: number, day: StoryDay): ManualFacts => ({
      groups: groups.map(({ pid, description }) => ({ id: pid, description })),
      toggles: standingOn(hotelId, day),
      exempt: exemptions.filter(({ property_id }) => property_id === hotelId).map(({ group_id }) => group_id),
      day: story.dateOf(day),
    }),
  };
}
