import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { AnswerList, AnswerRow } from './answer-list.tsx';
import type { Counted } from './questions.ts';

/** With more unanswered values than this, they can be answered at once. */
const FEW = 6;

interface Props<Answer> {
  values: Counted[];
  answerOf: (value: string) => Answer | undefined;
  /** The control that gives one answer for some values. */
  children: (label: string, values: string[], answer?: Answer) => ReactNode;
}

/** Asks what each of a column's values means. */
export function ValueAnswers<Answer>({ values, answerOf, children: control }: Props<Answer>) {
  const { t } = useTranslation();
  const unanswered = values.map(({ value }) => value).filter((value) => answerOf(value) === undefined);
  const others = t('ownImport.allUnanswered', { count: unanswered.length });

  return (
    <div>
      <AnswerList items={values}>
        {({ value, rows }) => {
          const name = value || t('ownImport.emptyCell');
          return (
            <AnswerRow key={value} name={name} rows={rows}>
              {control(name, [value], answerOf(value))}
            </AnswerRow>
          );
        }}
      </AnswerList>
      {unanswered.length > FEW && <AnswerRow name={others}>{control(others, unanswered)}</AnswerRow>}
    </div>
  );
}
