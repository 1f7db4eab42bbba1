// A mapping to start from. It gives a meaning only to values that it knows, and the admin is asked about the others.
import {
  MOST_MAPPED_VALUES,
  type CheckMapping,
  type FileColumn,
  type Mapping,
} from '#contract/calls/own-imports.ts';
import type { OwnCheck } from '#contract/calls/own-sources.ts';
import { valueKey } from '#contract/wildcards.ts';
import { matchHeader, simplify } from '#server/platform/imports/columns.ts';
import { yesOrNo } from '#server/platform/imports/values.ts';
import { sum } from '#server/scoring/curves.ts';
import { hotelPlacer, type Hotel } from './hotel-names.ts';
import { OWN_HEADINGS, ownLayout, plainVerdict } from './own-columns.ts';
import {
  HEADINGS,
  NO_RISK,
  RATINGS,
  STATUS_HEADINGS,
  TOPICS,
  TRAINING,
  type Topic,
  type Verdicts,
} from './tool-words.ts';

type Guess = Omit<Mapping, 'hotels'>;
type ChecksGuess = Pick<Mapping, 'check_column' | 'skipped_checks' | 'checks' | 'total_column'>;

const UNMAPPED = { selected_by: [], passed: [], failed: [], skipped: [] };
const ADDRESS = /@|^\d{1,3}(?:\.\d{1,3}){3}$/;
const DATE_PATTERNS = [
  { shape: /^20\d\d-\d\d-\d\d/, pattern: '20*-*-*' },
  { shape: /^\d\d?\/\d\d?\/\d\d/, pattern: '*/*/*' },
];

const valuesOf = (column?: FileColumn) => column?.values.map(({ value }) => value) ?? [];
const isAmong = (words: string[], value: string) => words.some((word) => valueKey(word) === valueKey(value));

const withUsual = (usual: string[], values: string[]) =>
  [...usual, ...values.filter((value) => !isAmong(usual, value))].slice(0, MOST_MAPPED_VALUES);

/** A file with no rows shows nothing against a column. */
const mayHold = (column: FileColumn, words: string[]) =>
  column.values.length === 0 || valuesOf(column).some((value) => isAmong(words, value));

const lastPart = (heading: string) => heading.slice(heading.lastIndexOf('.') + 1);

/** In the order of the names. A nested field also goes by its last part. */
const headed = (columns: FileColumn[], names: string[]) =>
  names
    .map(simplify)
    .flatMap((name) => [
      ...columns.filter(({ heading }) => simplify(heading) === name),
      ...columns.filter(({ heading }) => simplify(lastPart(heading)) === name),
    ]);

function shareOf({ values }: FileColumn, matches: (value: string) => boolean) {
  const rowsOf = (some: typeof values) => sum(some.map(({ rows }) => rows));
  return rowsOf(values.filter(({ value }) => matches(value))) / (rowsOf(values) || 1);
}

function hotelColumn(columns: FileColumn[], hotels: Hotel[], subject?: FileColumn) {
  const place = hotelPlacer(hotels, []);
  const isHotel = (value: string) => 'pid' in (place(value) ?? {});
  const filled = columns.filter((column) => valuesOf(column).some((value) => value !== ''));
  return (
    filled.find((column) => shareOf(column, isHotel) > 0.5) ??
    headed(filled, HEADINGS.hotel)[0] ??
    // An address tells the hotel by its domain or its network.
    [...(subject ? [subject] : []), ...headed(filled, HEADINGS.subject)].find(
      (column) => shareOf(column, (value) => ADDRESS.test(value)) > 0.5,
    )
  );
}

/** The values of a column that says whether something happened, or when. */
function happenings(column: FileColumn) {
  const values = valuesOf(column);
  const dates = DATE_PATTERNS.filter(({ shape }) => values.some((value) => shape.test(value)));
  // A file in which nothing happened must not leave the next one's yes unknown.
  const opposites = [
    ['true', 'false'],
    ['yes', 'no'],
  ].filter((pair) => values.some((value) => isAmong(pair, value)));
  const words = withUsual(opposites.flat(), values);
  const yes = [...words.filter((word) => yesOrNo(word) === true), ...dates.map(({ pattern }) => pattern)];
  const no = words.filter((word) => yesOrNo(word) === false);
  // Beside a yes or a no, an empty cell says nothing.
  const isOfDates = dates.length > 0 || (values.length === 1 && values[0] === '');
  return { yes, no: isOfDates ? [...no, ''] : no };
}

function resultOf(topic: Topic, columns: FileColumn[]): (Verdicts & { passed_column: string }) | undefined {
  const { passed, failed, skipped } = topic.statuses;
  const status = headed(columns, STATUS_HEADINGS).find((column) =>
    valuesOf(column).some((value) => isAmong([...passed, ...failed, ...skipped], value)),
  );
  if (status) return { passed_column: status.heading, ...topic.statuses };

  const [good] = headed(columns, topic.good);
  const column = good ?? headed(columns, topic.bad)[0];
  if (!column) return undefined;
  const { yes, no } = happenings(column);
  return { passed_column: column.heading, passed: good ? yes : no, failed: good ? no : yes, skipped: [] };
}

const topicOf = ({ name }: OwnCheck) => TOPICS.find((topic) => topic.name.test(simplify(name))) ?? TRAINING;

const isNameOf = ({ name }: OwnCheck, text: string) => valueKey(text) === valueKey(name);

/** A column for each course. A yes could mean either, since a check is often named after its fault. */
function resultUnderName(check: OwnCheck, columns: FileColumn[]) {
  const column = columns.find(({ heading }) => isNameOf(check, heading));
  return column && topicOf(check) === TRAINING
    ? { passed_column: column.heading, ...TRAINING.statuses }
    : undefined;
}

function guessShares(columns: FileColumn[], checks: OwnCheck[]): ChecksGuess {
  const statuses = headed(columns, STATUS_HEADINGS);
  const naming = columns.find(
    (column) =>
      !statuses.includes(column) &&
      valuesOf(column).some((value) => checks.some((check) => isNameOf(check, value))),
  );
  const [total] = headed(columns, HEADINGS.total);
  const [count] = total ? headed(columns, HEADINGS.passedCount) : [];

  function sharedResult(check: OwnCheck) {
    const topic = topicOf(check);
    // One column is not the result of two like checks, unless another tells their rows apart.
    if (!naming && checks.find((other) => topicOf(other) === topic) !== check) return undefined;
    return count && topic === TRAINING ? { passed_column: count.heading } : resultOf(topic, columns);
  }

  const mapped = checks.flatMap((check): CheckMapping[] => {
    const result = resultUnderName(check, columns) ?? sharedResult(check);
    return result
      ? [{ pid: check.pid, ...UNMAPPED, ...result, selected_by: naming ? [check.name] : [] }]
      : [];
  });
  const total_column = mapped.some(({ passed_column }) => passed_column === count?.heading)
    ? total?.heading
    : undefined;
  return { check_column: naming?.heading, total_column, skipped_checks: [], checks: mapped };
}

/** A rating goes to the check of that name, or else to the next one below it. What is below them all is skipped. */
function guessOpen(columns: FileColumn[], checks: OwnCheck[]): ChecksGuess {
  const rating = headed(columns, HEADINGS.rating).find((column) =>
    mayHold(column, [...RATINGS.flat(), ...NO_RISK]),
  );
  if (!rating)
    return { skipped_checks: [], checks: checks.slice(0, 1).map(({ pid }) => ({ pid, ...UNMAPPED })) };

  const named = RATINGS.map((words) =>
    checks.find(({ name }) => words.some((word) => simplify(name).includes(simplify(word)))),
  );
  const takers = RATINGS.map((_, rank) =>
    named.some(Boolean) ? named.slice(rank).find(Boolean) : checks[0],
  );
  // The English word is there for next month's file.
  const wordsFor = (check: OwnCheck | undefined) =>
    RATINGS.flatMap((words, rank) =>
      takers[rank] === check
        ? words.filter((word, index) => index === 0 || isAmong(valuesOf(rating), word))
        : [],
    );
  return {
    check_column: rating.heading,
    skipped_checks: [...wordsFor(undefined), ...NO_RISK],
    checks: checks
      .filter((check) => takers.includes(check))
      .map((check) => ({ pid: check.pid, ...UNMAPPED, selected_by: wordsFor(check) })),
  };
}

export function guessMapping(columns: FileColumn[], checks: OwnCheck[], hotels: Hotel[]): Guess {
  const ofKind = (kind: OwnCheck['kind']) => checks.filter((check) => check.kind === kind);
  const shares = guessShares(columns, ofKind('share'));
  const open = guessOpen(columns, ofKind('open'));
  const isOpen = shares.checks.length === 0 && open.checks.length > 0;

  // A scanner always has a host's address, and only sometimes its name.
  const subjects = headed(columns, isOpen ? ['ip', ...HEADINGS.subject] : HEADINGS.subject);
  const subject = subjects.find((column) => !valuesOf(column).includes('')) ?? subjects[0];
  const common = {
    hotel_column: hotelColumn(columns, hotels, subject)?.heading,
    subject_column: subject?.heading,
  };
  if (!isOpen) return { ...common, ...shares };

  const others = columns.filter((column) => column !== subject);
  const [[id], [detail]] = [headed(others, HEADINGS.id), headed(others, HEADINGS.detail)];
  return { ...common, id_column: id?.heading, detail_column: detail?.heading, ...open };
}

/** One that reads the file as our own columns do, to which the admin can add a name or a value. */
export function mappingOfOwnColumns(columns: FileColumn[], checks: OwnCheck[]): Guess {
  const { positions } = matchHeader(
    columns.map(({ heading }) => heading),
    OWN_HEADINGS,
  );
  const column = (name: keyof typeof OWN_HEADINGS) => columns[positions.get(name) ?? -1];
  const layout = ownLayout(checks);
  const meaning = (verdict: string, usual: string[]) =>
    withUsual(
      usual,
      valuesOf(column('passed')).filter((value) => plainVerdict(value) === verdict),
    );

  const result = {
    passed_column: column('passed')?.heading,
    passed: meaning('passed', ['yes', 'true']),
    failed: meaning('failed', ['no', 'false']),
  };
  return {
    hotel_column: column('hotel')?.heading,
    check_column: column('check')?.heading,
    subject_column: column('subject')?.heading,
    id_column: column('id')?.heading,
    detail_column: column('detail')?.heading,
    total_column: column('total')?.heading,
    skipped_checks: [],
    checks: checks
      .filter(({ kind }) => kind === 'open' || result.passed_column)
      .map((check) => ({
        pid: check.pid,
        ...UNMAPPED,
        ...(check.kind === 'share' && result),
        selected_by: withUsual(
          [check.name],
          valuesOf(column('check')).filter((value) => layout.checksOf(value)?.includes(check)),
        ),
      })),
  };
}
