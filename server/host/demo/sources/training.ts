// The demo's own source: a training tool whose results come every fortnight.
import type { Mapping } from '#contract/calls/own-imports.ts';
import type { OwnCheck, OwnSource } from '#contract/calls/own-sources.ts';
import { plainCsvWriter } from '#contract/csv.ts';
import { sourceFromTemplate } from '#contract/own-source-templates.ts';
import { addOwnSource } from '#server/connectors/own-sources/changes.ts';
import { faultOf, identityOf } from '#server/connectors/own-sources/import/faults.ts';
import { importResults } from '#server/connectors/own-sources/import/import.ts';
import { assess } from '#server/connectors/own-sources/levels.ts';
import { readOwnSources } from '#server/connectors/own-sources/queries.ts';
import type { SpellFacts } from '#server/engine/inspection.ts';
import type { ScoreChange } from '#server/engine/score-change.ts';
import type { Services } from '#server/engine/services.ts';
import type { Database } from '#server/platform/database/database.ts';
import { json } from '#server/platform/database/sql.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { hotelSize } from '#server/scoring/curves.ts';
import type { Readings } from '#server/scoring/types.ts';
import { actingAs } from '../acting.ts';
import { demoHotelsById } from '../demo.ts';
import type { DemoHotel } from '../hotels.ts';
import type { Story, StoryDay } from '../story.ts';
import { lastExportOf, learnersAt, newestExport, type Learner } from '../training-story.ts';

/** Of the version of the weights that adds the source. It also tells the source from a visitor's. */
export const TRAINING_REASON = 'Awareness should rest on what staff have learnt.';

/** The tool knows each hotel by its town. */
const mappingOf = ({ checks }: OwnSource, hotelIds: Map<DemoHotel, number>): Mapping => ({
  hotel_column: 'Location',
  hotels: Array.from(hotelIds, ([{ town }, pid]) => ({ name: town, pid })),
  subject_column: 'Learner',
  skipped_checks: [],
  checks: checks.map(({ pid }) => ({
    pid,
    selected_by: [],
    passed_column: 'Status',
    passed: ['Completed'],
    failed: ['In progress', 'Not started'],
    skipped: ['On leave'],
  })),
});

export async function addTraining(change: ScoreChange, hotelIds: Map<DemoHotel, number>): Promise<void> {
  const fields = sourceFromTemplate('training', translator('en'));
  const source = await addOwnSource(change, fields, { reason: TRAINING_REASON });
  await change.trx
    .updateTable('own_sources')
    .set({ mapping: json(mappingOf(source, hotelIds)) })
    .where('id', '=', source.pid)
    .execute();
}

export interface Training {
  source: OwnSource;
  check: OwnCheck;
}

/** As it is defined now. Undefined once a visitor has deleted it or its check, or in a demo that was made without it. */
export async function findTraining(db: Database): Promise<Training | undefined> {
  const added = await db
    .selectFrom('scoring_models')
    .select('model')
    .where('reason', '=', TRAINING_REASON)
    .orderBy('version')
    .executeTakeFirst();
  const source = (await readOwnSources(db)).find(({ id }) => added?.model[id]);
  const check = source?.checks.find(({ id }) => id === added?.model[source.id]?.categories[0]?.id);
  return source && check && { source, check };
}

interface Export {
  hotelId: number;
  hotel: DemoHotel;
  exportedOn: StoryDay;
}

/** What the import makes of one hotel's part of an export. */
function resultOf({ check }: Training, story: Story, { hotelId, hotel, exportedOn }: Export) {
  const learners = learnersAt(hotel, exportedOn);
  const faults = learners
    .filter(({ hasCompleted }) => !hasCompleted)
    .map(({ name }) => ({ subject: name, id: '', detail: '' }))
    .map((item) => faultOf(check, hotelId, identityOf(check.kind, item) ?? '', item));
  return { arrivedAt: story.momentOn(exportedOn, 1), failed: faults.length, total: learners.length, faults };
}

export function assessExport(training: Training, story: Story, made: Export, openSpells: SpellFacts[] = []) {
  const { source, check } = training;
  // Nobody leaves, so whoever no longer fails has completed the course.
  const result = { ...resultOf(training, story, made), mended: openSpells.map(({ key }) => key) };
  const inspection = assess(source, new Map([[check.pid, result]]), {
    hotelId: made.hotelId,
    sites: [],
    asOf: result.arrivedAt,
    size: hotelSize(made.hotel.computers),
    falsePositives: new Set(),
    openSpells,
  });
  const { levels } = inspection;
  const readings: Readings = {
    [source.id]: levels && { ...levels, arrivedAt: result.arrivedAt.toISOString() },
  };
  return { ...made, result, inspection, readings };
}

/** Imports the newest export, as a script would, unless that or something newer has come. */
export async function pushTraining(services: Services, story: Story): Promise<void> {
  const { db, clock } = services;
  const training = await findTraining(db);
  if (!training) return;
  const { source, check } = training;
  const today = story.dayAt(clock.now());
  const exportedOn = newestExport(today);
  const as_of = story.momentOn(exportedOn, 1).toISOString();
  if (source.last_import_at && source.last_import_at >= as_of) return;

  const rows = [...(await demoHotelsById(db)).values()]
    .filter((hotel) => lastExportOf(hotel, today) === exportedOn)
    .flatMap((hotel) => learnersAt(hotel, exportedOn).map((learner) => ({ ...learner, hotel })));
  if (rows.length === 0) return;
  // Our own columns, which work whatever a visitor has made of the mapping.
  const { header, lines } = plainCsvWriter<Learner & { hotel: DemoHotel }>({
    hotel: ({ hotel }) => hotel.code,
    check: () => check.id,
    subject: ({ name }) => name,
    passed: ({ hasCompleted }) => hasCompleted,
  });
  const admin = await actingAs(services, 'admin');
  await importResults(admin.services, source.pid, Buffer.from(header + lines(rows)), { as_of });
}
