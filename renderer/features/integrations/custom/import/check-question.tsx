import { Checkbox, Stack } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { ColumnSelect } from './column-select.tsx';
import { checkOf, columnOf, type Target, withCheckColumn, withChecks, withCheckValues } from './mapping.ts';
import { Question, type QuestionProps } from './question.tsx';
import { newAmong, valuesOf } from './questions.ts';
import { TargetSelect } from './target-select.tsx';
import { ValueAnswers } from './value-answers.tsx';

/** Which check a row is for: by a column's values, or the same for every row. */
export function CheckQuestion({ checks, columns, mapping, start, isOpen, result, onChange }: QuestionProps) {
  const { t } = useTranslation();
  const heading = mapping.check_column;
  const unknown = result?.unknown_checks ?? [];
  const all = valuesOf(columnOf(columns, heading), unknown);
  const isChanged = (value: string) => checkOf(mapping, value) !== checkOf(start, value);
  const values = isOpen ? all : newAmong(all, unknown, isChanged);
  if (!isOpen && values.length === 0) return null;

  const options = checks.map(({ pid, name }) => ({ value: String(pid), label: name }));
  const assign = (chosen: string[], target: Target) =>
    onChange(withCheckValues(mapping, chosen, checks.find(({ pid }) => pid === target) ?? null));

  return (
    <Question title={t('ownImport.checks.title')}>
      {isOpen && (
        <ColumnSelect
          label={t('ownImport.checks.column')}
          none={t('ownImport.checks.none')}
          columns={columns}
          value={heading}
          onChange={(chosen) => onChange(withCheckColumn(mapping, chosen))}
        />
      )}
      {heading === undefined ? (
        <Checkbox.Group
          label={t('ownImport.checks.everyRow')}
          value={mapping.checks.map(({ pid }) => String(pid))}
          onChange={(pids) => onChange(withChecks(mapping, pids.map(Number)))}
        >
          <Stack gap={6} mt={6}>
            {options.map((option) => (
              <Checkbox key={option.value} {...option} />
            ))}
          </Stack>
        </Checkbox.Group>
      ) : (
        <ValueAnswers key={heading} values={values} answerOf={(value) => checkOf(mapping, value)}>
          {(label, chosen, answer) => (
            <TargetSelect
              aria-label={label}
              placeholder={t('ownImport.checks.choose')}
              options={options}
              value={answer}
              onChange={(target) => assign(chosen, target)}
            />
          )}
        </ValueAnswers>
      )}
    </Question>
  );
}
