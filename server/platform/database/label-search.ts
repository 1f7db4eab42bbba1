// A screen shows some columns in words that the database does not hold, and those are what people type.
import type { TFunction } from 'i18next';
import { sql, type Expression } from 'kysely';
import { LANGUAGES } from '#contract/fields.ts';
import { fold } from '#contract/names.ts';
import type { Searched } from './paging.ts';
import { isAnyOf } from './sql.ts';
import { translator } from '#server/platform/translation/translate.ts';

const labelHolds = (labelOf: (t: TFunction) => string, text: string) =>
  LANGUAGES.some((language) => fold(labelOf(translator(language))).includes(fold(text)));

/** Finds the rows that meet a condition by the label that they then carry, in any language. */
export const labelled =
  (condition: Expression<boolean>, labelOf: (t: TFunction) => string): Searched =>
  (text) =>
    labelHolds(labelOf, text) ? condition : sql<boolean>`false`;

/** Finds a column's values by their labels, in any language. */
export const byLabel =
  <Value extends string>(
    column: string,
    values: readonly Value[],
    labelOf: (t: TFunction, value: Value) => string,
  ): Searched =>
  (text) => {
    const found = values.filter((value) => labelHolds((t) => labelOf(t, value), text));
    return found.length > 0 ? isAnyOf(column, found) : sql<boolean>`false`;
  };
