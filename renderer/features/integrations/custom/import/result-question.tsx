import { SegmentedControl } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { ColumnSelect } from './column-select.tsx';
import {
  columnOf,
  holdsNumbers,
  type ResultGroup,
  type Verdict,
  verdictOf,
  VERDICTS,
  withResultColumn,
  withVerdict,
} from './mapping.ts';
import { Question, type QuestionProps } from './question.tsx';
import { newAmong, valuesOf } from './questions.ts';
import { ValueAnswers } from './value-answers.tsx';

const COLORS = { passed: 'green.8', failed: 'red.8', skipped: 'gray.7' } satisfies Record<Verdict, string>;

/** Who passed some checks: by what a column's values mean, or as a number out of a total. */
export function ResultQuestion({ group, ...props }: QuestionProps & { group: ResultGroup }) {
  const { columns, mapping, start, result, onChange } = props;
  const { checks, pids, heading } = group;
  const { t } = useTranslation();
  const isOpen =
    props.isOpen || !start.checks.some(({ passed_column }) => heading && passed_column === heading);
  const column = columnOf(columns, heading);
  const isCounted = mapping.total_column !== undefined;

  const unknown = result?.unknown_values.filter(({ pid }) => pids.includes(pid)) ?? [];
  const all = column && !isCounted ? valuesOf(column, unknown) : [];
  const isChanged = (value: string) => verdictOf(mapping, pids, value) !== verdictOf(start, pids, value);
  const values = isOpen ? all : newAmong(all, unknown, isChanged);
  if (!isOpen && values.length === 0) return null;

  return (
    <Question title={t('ownImport.result.title', { count: checks.length, name: checks[0]?.name })}>
      {isOpen && (
        <ColumnSelect
          label={isCounted ? t('ownImport.result.passedColumn') : t('ownImport.result.column')}
          description={isCounted ? undefined : t('ownImport.result.hint')}
          columns={columns}
          value={heading}
          onChange={(chosen) => onChange(withResultColumn(mapping, pids, chosen))}
        />
      )}
      {isOpen && (isCounted || holdsNumbers(column)) && (
        <ColumnSelect
          label={t('ownImport.result.totalColumn')}
          none={t('ownImport.result.noTotal')}
          columns={columns}
          value={mapping.total_column}
          onChange={(total_column) => onChange({ ...mapping, total_column })}
        />
      )}
      {values.length > 0 && (
        <ValueAnswers key={heading} values={values} answerOf={(value) => verdictOf(mapping, pids, value)}>
          {(label, chosen, answer) => (
            <SegmentedControl<Verdict | ''>
              aria-label={label}
              size="xs"
              fullWidth
              color={answer && COLORS[answer]}
              data={VERDICTS.map((value) => ({ value, label: t(`ownImport.verdicts.${value}`) }))}
              value={answer ?? ''}
              onChange={(verdict) => verdict && onChange(withVerdict(mapping, pids, chosen, verdict))}
            />
          )}
        </ValueAnswers>
      )}
    </Question>
  );
}
