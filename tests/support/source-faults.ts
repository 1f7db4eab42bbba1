import { catalogue, BUILT_IN_SOURCES, type Criterion, type SourceId } from '#contract/catalogue/index.ts';
import { syntaxNodes } from './syntax.ts';

function criterionKeys(source: SourceId, category: string, criterion: Criterion) {
  const { id, opposite = id, unit, isGood, questValue } = criterion;
  return [
    `criteria.${source}.${id}`,
    unit.kind === 'share' ? `why.shares.${source}.${opposite}` : `units.${unit.id}.state`,
    !isGood && `units.${unit.id}.extent`,
    unit.population && `populations.${unit.population}.changed`,
    questValue && unit.progress === 'agents' && `quests.rules.agents.${source}.${category}`,
  ];
}

/** The translations that a source's catalogue entry calls for and that `i18n` lacks. */
export function missingWords(i18n, source: SourceId): string[] {
  const { categories, figures, capCause } = catalogue[source];
  const keys = [
    `sources.${source}`,
    `fixes.subjects.${source}`,
    capCause && `capCauses.${capCause}`,
    ...figures.map((name) => `report.figures.${name}`),
    ...categories.flatMap(({ id, criteria }) => [
      `categories.${source}.${id}`,
      ...criteria.flatMap((criterion) => criterionKeys(source, id, criterion)),
    ]),
  ];
  return [...new Set(keys)].filter((key) => key && !i18n.exists(key, { count: 2 }));
}

/** A source's id, and those of its categories and criteria that are not also plain words. */
const namesOf = (source: SourceId) => [
  source,
  ...catalogue[source].categories
    .flatMap((category) => [category, ...category.criteria].map(({ id }) => id))
    .filter((id) => /[A-Z-]/.test(id)),
];

/** The words of a file's identifiers and strings. Comments and import paths have none. */
function wordsOf(path: string, code: string): Set<string> {
  const texts = syntaxNodes(path, code).map((node) => node.name ?? node.value?.cooked ?? node.value);
  const named = texts.filter((text) => typeof text === 'string' && !/\.tsx?$/.test(text));
  return new Set(named.flatMap((text) => text.split(/[^\w-]+/)));
}

/** Each source that a file names although the file is not that source's own, by its folder or its name. */
export function strayNames(files: Record<string, string>): string[] {
  return Object.entries(files).flatMap(([path, code]) => {
    const words = wordsOf(path, code);
    const strangers = BUILT_IN_SOURCES.filter(
      (source) => !path.split(/[/.]/).includes(catalogue[source].slug),
    );
    return strangers.flatMap(namesOf).flatMap((name) => (words.has(name) ? `${path} names ${name}` : []));
  });
}
