import { createHash } from 'node:crypto';
import type { FileType } from '#contract/calls/attestations.ts';
import type { ManualGroup } from '#contract/calls/manual-entries.ts';
import { readManualGroups } from '#server/connectors/manual-entries/queries.ts';
import { lastValidDay } from '#server/connectors/manual-entries/validity.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import { sheetOf, terminalPicture } from './attestation-files.ts';
import { DEMO_TEMPLATES, type DemoTemplate, NOT_APPLICABLE, submissionsOf } from './attestation-story.ts';
import { diceFor } from './dice.ts';
import { type DemoHotel, tagsOf } from './hotels.ts';
import { DEMO_USERS, OTHER_USERS } from './people.ts';
import { HISTORY_DAYS, type Story } from './story.ts';

/** How far into their day the deciders work through the queue. */
export const REVIEW_ROLL = 0.2;

const WORDS: Record<DemoTemplate, { note: string; rejection: string }> = {
  'terminal-inspection': {
    note: 'Every terminal checked against the list. Seals and serial numbers are as they should be.',
    rejection: 'The serial numbers cannot be read. Please take the photo closer up.',
  },
  'rogue-wifi': {
    note: 'Walked every floor with the scanner, and found only our own access points.',
    rejection: 'The scan leaves out the back office. Please scan there too, and send the whole report.',
  },
  'firewall-rules': {
    note: 'Went through the rules with our network supplier, and removed those that nobody needs.',
    rejection: 'The review is not signed. Please send the signed copy.',
  },
};

/** Who submits and who decides at each hotel, as user ids. */
export async function readPeople(db: Database) {
  const users = await db.selectFrom('users').select(['id', 'email']).execute();
  function idOf(person: { email?: string } | undefined) {
    const user = users.find(({ email }) => email === person?.email);
    if (!user) throw new Error('The demo lacks one of its users');
    return user.id;
  }
  const managers = [DEMO_USERS.manager, ...OTHER_USERS];
  return (hotel: DemoHotel) => ({
    // The last of them has all hotels.
    submitter: idOf(managers.find((each) => each.property_rights?.includes(hotel.code)) ?? managers.at(-1)),
    decider: idOf(tagsOf(hotel).Region === 'Seaboard' ? DEMO_USERS.regional_admin : DEMO_USERS.admin),
  });
}

interface Evidence {
  name: string;
  media_type: FileType;
  bytes: Buffer;
}

interface Place {
  hotelId: number;
  hotel: DemoHotel;
  group: ManualGroup;
  template: DemoTemplate;
  submitter: number;
  decider: number;
}

function inventAt(story: Story, place: Place, picture: Evidence) {
  const { hotelId, hotel, group, template, submitter, decider } = place;
  const dice = diceFor(hotel.code, template, 'hour');
  return submissionsOf(story, hotel, template).map(({ status, submittedOn, decidedOn }) => {
    const date = story.dateOf(submittedOn);
    const row = {
      property_id: hotelId,
      group_id: group.pid,
      name: group.name,
      note: WORDS[template].note,
      submitted_by: submitter,
      submitted_at: story.momentOn(submittedOn, REVIEW_ROLL * dice(submittedOn)),
      status,
      decided_by: decidedOn === null ? null : decider,
      decided_at: decidedOn === null ? null : story.momentOn(decidedOn, REVIEW_ROLL),
      reason: status === 'rejected' ? WORDS[template].rejection : '',
      valid_until: status === 'approved' ? lastValidDay(date, group.validity_days) : null,
    };
    const sheet: Evidence = {
      name: `${template}-${date}.pdf`,
      media_type: 'application/pdf',
      bytes: sheetOf([group.name, hotel.name, date]),
    };
    return { row, files: template === 'terminal-inspection' ? [sheet, picture] : [sheet] };
  });
}

/** Into empty tables, whose ids therefore come in the order of the rows. */
async function store(trx: Transaction, invented: ReturnType<typeof inventAt>) {
  const idsOf = async (table: 'attestations' | 'attestation_files') =>
    (await trx.selectFrom(table).select('id').orderBy('id').execute()).map(({ id }) => id);

  await insertMany(
    trx,
    'attestations',
    invented.map(({ row }) => row),
  );
  const ids = await idsOf('attestations');
  const files = invented.flatMap(({ row, files }, index) =>
    files.map(({ bytes, ...file }) => ({
      bytes,
      row: {
        ...file,
        attestation_id: ids[index],
        property_id: row.property_id,
        size: bytes.length,
        sha256: createHash('sha256').update(bytes).digest('hex'),
        uploaded_by: row.submitted_by,
        uploaded_at: row.submitted_at,
      },
    })),
  );
  await insertMany(
    trx,
    'attestation_files',
    files.map(({ row }) => row),
  );
  const chunks = (await idsOf('attestation_files')).flatMap((file_id, index) => {
    const file = files[index];
    return file ? { file_id, position: 0, bytes: file.bytes } : [];
  });
  await trx.insertInto('attestation_chunks').values(chunks).execute();
}

/** Stores the whole story's submissions before its first day is scored: once, and all or nothing. */
export async function addAttestations(db: Database, story: Story, hotels: Map<number, DemoHotel>) {
  if (await db.selectFrom('attestations').select('id').limit(1).executeTakeFirst()) return;

  const { groups } = await readManualGroups(db);
  const peopleAt = await readPeople(db);
  const places = groups.flatMap((group): Place[] => {
    const template = DEMO_TEMPLATES.find((each) => each === group.template);
    return template
      ? [...hotels].map(([hotelId, hotel]) => ({ hotelId, hotel, group, template, ...peopleAt(hotel) }))
      : [];
  });
  if (places.length === 0) return;

  const picture: Evidence = {
    name: 'front-desk-terminal.png',
    media_type: 'image/png',
    bytes: terminalPicture(),
  };
  const invented = places
    .flatMap((place) => inventAt(story, place, picture))
    .toSorted((one, other) => one.row.submitted_at.getTime() - other.row.submitted_at.getTime());
  const began = story.momentOn(-HISTORY_DAYS, 0);
  const exemptions = places
    .filter(
      ({ hotel, template }) => hotel.code === NOT_APPLICABLE.hotel && template === NOT_APPLICABLE.template,
    )
    .map(({ hotelId, group, decider }) => ({
      property_id: hotelId,
      group_id: group.pid,
      name: group.name,
      reason: NOT_APPLICABLE.reason,
      started_by: decider,
      started_at: began,
    }));

  await db.transaction().execute(async (trx) => {
    // Setting up dated the groups today.
    await trx.updateTable('manual_group_versions').set({ at: began }).execute();
    await insertMany(trx, 'manual_exemptions', exemptions);
    await store(trx, invented);
  });
}
