import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { AnswerList, AnswerRow } from './answer-list.tsx';
import { ANY_OTHER } from './mapping.ts';
import type { Counted } from './questions.ts';

/** More values than a status has. They may be dates or titles, which nobody can answer one by one. */
const MANY = 8;

interface Props {
  values: Counted[];
  /** Whether "any other value" has an answer already. */
  hasCatchAll: boolean;
  /** The control that answers for a value. */
  children: (label: string, value: string) => ReactNode;
}

/** Asks what each of a column's values means. */
export function ValueAnswers({ values, hasCatchAll, children: control }: Props) {
  const { t } = useTranslation();
  const others = t('ownImport.anyOther');
  // The catch-all leaves out an empty cell, so that must not be lost far down the list.
  const emptyFirst = values.toSorted((a, b) => Number(b.value === '') - Number(a.value === ''));

  return (
    <div>
      <AnswerList items={emptyFirst}>
        {({ value, rows }) => {
          const name = value || t('ownImport.emptyCell');
          return (
            <AnswerRow key={value} name={name} rows={rows}>
              {control(name, value)}
            </AnswerRow>
          );
        }}
      </AnswerList>
      {(hasCatchAll || values.length > MANY) && (
        <AnswerRow name={others}>{control(others, ANY_OTHER)}</AnswerRow>
      )}
    </div>
  );
}
