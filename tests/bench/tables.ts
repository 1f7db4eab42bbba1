import { groupBy } from '#contract/group-by.ts';
import { rounded, tallyOf, type Figure, type Section } from './figures.ts';

/** What one part printed for one group. */
export interface Result {
  part: string;
  group: string;
  sections: Section[];
}

const row = (cells: string[]) => `| ${cells.join(' | ')} |`;

function cellOf(figure?: Figure) {
  if (!figure) return '';
  const value = figure.isMet ? rounded(figure.value) : `**${rounded(figure.value)}**`;
  return figure.ratio === undefined ? value : `${value} (${rounded(figure.ratio)}×)`;
}

/** One target where the groups share it, or else each group's. */
function targetOf(figures: (Figure | undefined)[]) {
  const targets = figures.map((figure) => (figure?.target === undefined ? '–' : rounded(figure.target)));
  return new Set(targets).size > 1 ? targets.join(' / ') : targets[0];
}

function tableOf(columns: (Section & { group: string })[]) {
  const all = columns.flatMap(({ figures }) => figures);
  const rows = [...groupBy(all, ({ name }) => name)].map(([name, [{ unit }]]) => {
    const figures = columns.map((column) => column.figures.find((figure) => figure.name === name));
    return row([name, unit, targetOf(figures), ...figures.map(cellOf)]);
  });
  const tallies = columns.map(({ figures }) => tallyOf(figures) ?? '');
  return [
    `## ${columns[0].title}\n`,
    row(['', 'Unit', 'Target', ...columns.map(({ group }) => group)]),
    row(['-', '-', '-:', ...columns.map(() => '-:')]),
    ...rows,
    ...(tallies.some(Boolean) ? [row(['Meet their target', '', '', ...tallies])] : []),
  ].join('\n');
}

/** A Markdown table for each section, with a column for each group and misses in bold. */
export function tablesOf(results: Result[]) {
  // A title may hold the group's size, so sections are matched by their place.
  const columns = results.flatMap(({ part, group, sections }) =>
    sections.map((section, nth) => ({ ...section, group, place: `${part} ${nth}` })),
  );
  return `${[...groupBy(columns, ({ place }) => place).values()].map(tableOf).join('\n\n')}\n`;
}
