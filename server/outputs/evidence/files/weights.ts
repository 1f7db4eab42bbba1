import type { InferResult } from 'kysely';
import { entriesIn, type SourceId } from '#contract/catalogue/index.ts';
import { userNameAt } from '#server/engine/history/names.ts';
import { readVersionsInForce } from '#server/engine/weights/history.ts';
import type { VersionedModel } from '#server/engine/weights/models.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import type { ModelCategory, ModelCriterion, ModelSource } from '#server/scoring/types.ts';
import { csvFile, type Columns, type PackFile, type PackScope } from './pack-file.ts';

type InForce = Awaited<ReturnType<typeof readVersionsInForce>>;

/** Also those that were made in the period, and replaced before a day ended. */
const selectVersions = ({ db, start, end }: PackScope, inForce: InForce) =>
  db
    .selectFrom('scoring_models')
    .select(['version', 'created_at', 'origin', 'author_email', 'reason', 'undoes'])
    .select(userNameAt('scoring_models.author_id', end).as('author'))
    .where((eb) =>
      eb.or([
        isAnyOf(
          'version',
          inForce.map(({ version }) => version),
        ),
        eb.between('created_at', start, end),
      ]),
    )
    .orderBy('version');

type Version = InferResult<ReturnType<typeof selectVersions>>[number];

function versionColumns(inForce: InForce): Columns<Version> {
  const daysOf = new Map(inForce.map((used) => [used.version, used]));
  return {
    version: (row) => row.version,
    first_day: (row) => daysOf.get(row.version)?.from,
    last_day: (row) => daysOf.get(row.version)?.to,
    made_at: (row) => row.created_at,
    origin: (row) => row.origin,
    made_by: (row) => row.author,
    made_by_email: (row) => row.author_email,
    reason: (row) => row.reason,
    undoes: (row) => row.undoes,
  };
}

interface Weight {
  version: number;
  sourceId: SourceId;
  source: ModelSource;
  category?: ModelCategory;
  criterion?: ModelCriterion;
}

const WEIGHT_COLUMNS: Columns<Weight> = {
  version: (row) => row.version,
  source: (row) => row.sourceId,
  source_weight: ({ source }) => source.scoringWeight,
  source_expected: ({ source }) => source.isExpected ?? false,
  category: ({ category }) => category?.id,
  category_name: ({ category }) => category?.name,
  awareness: ({ category }) => category?.awareness,
  compliance: ({ category }) => category?.compliance,
  experience: ({ category }) => category?.experience,
  criterion: ({ criterion }) => criterion?.id,
  criterion_weight: ({ criterion }) => criterion?.weight,
};

/** A row for each criterion, or one for a source that has none. */
const weightsOf = ({ version, model }: VersionedModel): Weight[] =>
  entriesIn(model).flatMap(([sourceId, source]) => {
    const ofSource = { version, sourceId, source };
    const rows = source.categories.flatMap((category) =>
      category.criteria.map((criterion) => ({ ...ofSource, category, criterion })),
    );
    return rows.length > 0 ? rows : [ofSource];
  });

/** Who made each version, when and why, and then the values of those that a day was scored with. */
export async function weightFiles(scope: PackScope): Promise<PackFile[]> {
  const inForce = await readVersionsInForce(scope.db, scope);
  const versions = await selectVersions(scope, inForce).execute();
  return [
    csvFile('weight-versions.csv', versionColumns(inForce), [versions]),
    csvFile('weights.csv', WEIGHT_COLUMNS, inForce.map(weightsOf)),
  ];
}
