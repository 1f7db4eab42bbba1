import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { AXES, catalogue, BUILT_IN_SOURCES } from '#contract/catalogue/index.ts';
import { wordLoss } from '#contract/explanation-words.ts';
import { balanceLosses } from '#contract/breakdown.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { lossesOf } from '#server/scoring/losses.ts';
import { score } from '#server/scoring/score.ts';
import { agent, application, levelsOf, modelOf, threat, times } from './facts.ts';

const t = translator('en');
const page = readFileSync('docs/score.md', 'utf8').replaceAll('−', '-');
const tables = page
  .split('\n\n')
  .filter((block) => block.startsWith('|'))
  .map((block) =>
    block
      .trim()
      .split('\n')
      .map((line) =>
        line
          .split('|')
          .slice(1, -1)
          .map((cell) => cell.trim()),
      ),
  );

/** The rows of the table that has this column. */
const rowsWith = (column: string) => tables.find(([header]) => header.includes(column)).slice(2);

test("the manual's scoring weights are the catalogue's", () => {
  expect(
    Object.fromEntries(rowsWith('Scoring weight').map(([name, weight]) => [name, Number(weight)])),
  ).toEqual(
    Object.fromEntries(
      BUILT_IN_SOURCES.map((source) => [t(`sources.${source}`), catalogue[source].scoringWeight]),
    ),
  );
});

test("the manual's categories and criteria are the catalogue's", () => {
  const rows = BUILT_IN_SOURCES.flatMap((source) =>
    catalogue[source].categories.map((category) => [
      `${t(`sources.${source}`)}: ${t(`categories.${source}.${category.id}`)}`,
      AXES.map((axis) => category[axis]).join(', '),
      category.criteria
        .toSorted((one, other) => Math.abs(other.weight) - Math.abs(one.weight))
        .map(({ id, weight }) => `${t(`criteria.${source}.${id}`)} ${weight}`)
        .join('; '),
    ]),
  );
  expect(rowsWith('A, C, E')).toEqual(rows);
});

test("the manual's worked example is what the engine gives", () => {
  const levels = levelsOf({
    agents: times(40, (index) => agent(index, { isEncrypted: index >= 6, isUpToDate: index < 36 })),
    applications: times(10, (index) => application(index, index < 2 ? 'critical' : 'high')),
    threats: [threat('Trojan', 6)],
  });
  const { overall } = score(modelOf({}), levels);
  const exact = { losses: lossesOf(modelOf({}), levels, 'overall'), bonus: 0, capped: 0 };
  expect(rowsWith('Points')).toEqual([
    ['Full marks', '100.00'],
    ...balanceLosses(exact, overall).losses.map((loss) => [wordLoss(t, loss), loss.points.toFixed(2)]),
    ['Score', overall.toFixed(2)],
  ]);
});
