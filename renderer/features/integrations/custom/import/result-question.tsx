import { useTranslation } from 'react-i18next';
import { ColumnSelect } from './column-select.tsx';
import {
  ANY_OTHER,
  columnOf,
  holdsNumbers,
  type ResultGroup,
  verdictReader,
  withResultColumn,
  withVerdict,
} from './mapping.ts';
import { Question, type QuestionProps } from './question.tsx';
import { newAmong, valuesOf } from './questions.ts';
import { ValueAnswers } from './value-answers.tsx';
import { VerdictChoice } from './verdict-choice.tsx';

type Props = QuestionProps & { group: ResultGroup };

function ResultColumns({ group: { kind, checks, heading }, columns, mapping, onChange }: Props) {
  const { t } = useTranslation();
  const pids = checks.map(({ pid }) => pid);
  const select = {
    columns,
    value: heading,
    onChange: (chosen: string | undefined) => onChange(withResultColumn(mapping, pids, chosen)),
  };
  if (kind === 'open') {
    return (
      <ColumnSelect label={t('ownImport.status.column')} none={t('ownImport.status.none')} {...select} />
    );
  }

  const isCounted = mapping.total_column !== undefined;
  return (
    <>
      <ColumnSelect
        label={isCounted ? t('ownImport.result.passedColumn') : t('ownImport.result.column')}
        description={isCounted ? undefined : t('ownImport.result.hint')}
        {...select}
      />
      {(isCounted || holdsNumbers(columnOf(columns, heading))) && (
        <ColumnSelect
          label={t('ownImport.result.totalColumn')}
          none={t('ownImport.result.noTotal')}
          columns={columns}
          value={mapping.total_column}
          onChange={(total_column) => onChange({ ...mapping, total_column })}
        />
      )}
    </>
  );
}

/** Which rows have the fault: by what a column's values mean, or as a number out of a total. */
export function ResultQuestion(props: Props) {
  const { group, columns, mapping, start, result, onChange } = props;
  const { kind, checks, heading } = group;
  const { t } = useTranslation();
  const pids = checks.map(({ pid }) => pid);
  const [verdictOf, verdictAtStart] = [verdictReader(mapping, pids), verdictReader(start, pids)];

  // A new value of the check column can bring in a share that was never mapped.
  const isMapped = start.checks.some(({ passed_column }) => heading && passed_column === heading);
  const isOpen = props.isOpen || (kind === 'share' && !isMapped);
  const unknown = result?.unknown_values.filter(({ pid }) => pids.includes(pid)) ?? [];
  const all = valuesOf(columnOf(columns, heading), unknown);
  // Numbers need no meaning, but a row with no total is still read by its value.
  const listsAll = isOpen && (kind === 'open' || mapping.total_column === undefined);
  const values = listsAll
    ? all
    : newAmong(all, unknown, (value) => verdictOf(value) !== verdictAtStart(value));
  if (!isOpen && values.length === 0) return null;

  const named = { count: checks.length, name: checks[0]?.name };
  return (
    <Question
      title={kind === 'open' ? t('ownImport.status.title', named) : t('ownImport.result.title', named)}
    >
      {isOpen && <ResultColumns {...props} />}
      {values.length > 0 && (
        <ValueAnswers
          key={heading}
          values={values}
          hasCatchAll={isOpen && verdictOf(ANY_OTHER) !== undefined}
        >
          {(label, value) => (
            <VerdictChoice
              label={label}
              kind={kind}
              value={verdictOf(value)}
              onChange={(verdict) => onChange(withVerdict(mapping, pids, value, verdict))}
            />
          )}
        </ValueAnswers>
      )}
    </Question>
  );
}
