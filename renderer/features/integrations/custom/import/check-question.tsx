import { Checkbox, Stack } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { ColumnSelect } from './column-select.tsx';
import { ANY_OTHER, checkReader, columnOf, withCheckColumn, withChecks, withCheckValue } from './mapping.ts';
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
  const [checkOf, checkAtStart] = [checkReader(mapping), checkReader(start)];
  const isChanged = (value: string) => checkOf(value) !== checkAtStart(value);
  const values = isOpen ? all : newAmong(all, unknown, isChanged);
  if (!isOpen && values.length === 0) return null;

  const options = checks.map(({ pid, name }) => ({ value: String(pid), label: name }));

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
        <ValueAnswers key={heading} values={values} hasCatchAll={isOpen && checkOf(ANY_OTHER) !== undefined}>
          {(label, value) => (
            <TargetSelect
              aria-label={label}
              placeholder={t('ownImport.checks.choose')}
              options={options}
              value={checkOf(value)}
              onChange={(pid) => onChange(withCheckValue(mapping, checks, value, pid ?? null))}
            />
          )}
        </ValueAnswers>
      )}
    </Question>
  );
}
