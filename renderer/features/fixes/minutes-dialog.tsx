import { NumberInput, Select, Table, Text } from '@mantine/core';
import type { TFunction } from 'i18next';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import {
  type Estimate,
  type EstimatesEdit,
  getFixMinutes,
  MOST_FIX_MINUTES,
  updateFixMinutes,
} from '#contract/calls/fix-minutes.ts';
import { inSourceOrder } from '#contract/catalogue/index.ts';
import { wordCriterion } from '#contract/explanation-words.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { useEdit } from '#renderer/shared/api/use-edit.ts';
import { Dialog } from '#renderer/shared/components/dialog.tsx';
import { FormModal } from '#renderer/shared/components/form-modal.tsx';
import { formatCount } from '#renderer/shared/format.ts';

interface Props {
  estimates: Estimate[];
  onClose: () => void;
}

const MOST_AT_ONCE = 60;

type Minutes = Record<string, number>;

const byId = <Value,>(estimates: Estimate[], valueOf: (estimate: Estimate) => Value) =>
  Object.fromEntries(estimates.map((estimate) => [estimate.id, valueOf(estimate)]));

const minutesOf = (estimates: Estimate[]) => byId(estimates, ({ minutes }) => minutes);

const labelOf = (t: TFunction, estimate: Estimate) =>
  `${wordCriterion(t, estimate)} (${t(`sources.${estimate.source}`)})`;

const isInRange = (minutes: number) => minutes >= 1 && minutes <= MOST_FIX_MINUTES;

interface TableProps {
  estimates: Estimate[];
  children: (estimate: Estimate) => ReactNode;
}

function EstimateTable(props: TableProps) {
  const { t } = useTranslation();
  return (
    <Table aria-label={t('fixMinutes.title')} verticalSpacing={4} horizontalSpacing={4}>
      <Table.Thead>
        <Table.Tr>
          <Table.Th>{t('findings.fields.criterion')}</Table.Th>
          <Table.Th ta="right">{t('fixMinutes.default')}</Table.Th>
          <Table.Th ta="right" w={88}>
            {t('fixMinutes.minutes')}
          </Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {props.estimates.map((estimate) => (
          <Table.Tr key={estimate.id}>
            <Table.Th scope="row" fw={400} style={{ overflowWrap: 'anywhere' }}>
              {wordCriterion(t, estimate)}
              <Text size="xs" c="dimmed">
                {t(`sources.${estimate.source}`)}
              </Text>
            </Table.Th>
            <Table.Td ta="right" c="dimmed" className="figures">
              {estimate.default_minutes}
            </Table.Td>
            <Table.Td ta="right" className="figures">
              {props.children(estimate)}
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

/** Own sources can bring a thousand checks, so a long list is shown one source at a time. */
function EstimateList({ estimates, children }: TableProps) {
  const { t } = useTranslation();
  const sources = inSourceOrder(estimates.map(({ source }) => source));
  const [chosen, choose] = useState<string | null>(sources[0] ?? null);
  if (estimates.length <= MOST_AT_ONCE)
    return <EstimateTable estimates={estimates}>{children}</EstimateTable>;
  return (
    <>
      <Select
        label={t('findings.fields.source')}
        data={sources.map((value) => ({ value, label: t(`sources.${value}`) }))}
        value={chosen}
        onChange={choose}
      />
      <EstimateTable estimates={estimates.filter(({ source }) => source === chosen)}>
        {children}
      </EstimateTable>
    </>
  );
}

export function MinutesReader({ estimates, onClose }: Props) {
  const { t } = useTranslation();
  return (
    <Dialog title={t('fixMinutes.title')} size="lg" onClose={onClose}>
      <Text size="sm" mb="sm">
        {t('fixMinutes.explanation')} {t('fixMinutes.adminsChange')}
      </Text>
      <EstimateList estimates={estimates}>{({ minutes }) => <strong>{minutes}</strong>}</EstimateList>
    </Dialog>
  );
}

export function MinutesEditor({ estimates, onSaved, onClose }: Props & { onSaved: () => void }) {
  const { t } = useTranslation();
  const loaded = minutesOf(estimates);
  const [typed, setTyped] = useState<Record<string, string | number>>(loaded);
  const minutesIn = ({ id, default_minutes }: Estimate) =>
    typed[id] === '' ? default_minutes : Number(typed[id]);
  const edited = byId(estimates, minutesIn);
  const editOf = useEdit<Minutes>(byId(estimates, (estimate) => labelOf(t, estimate)));
  const save = useAction(
    async () => {
      const current = minutesOf((await send(getFixMinutes)).estimates);
      await send(updateFixMinutes, { body: editOf({ loaded, edited, current }) as EstimatesEdit });
      onSaved();
    },
    { success: t('fixMinutes.saved'), failure: false, onSuccess: onClose },
  );

  return (
    <FormModal
      title={t('fixMinutes.title')}
      size="lg"
      action={save}
      failure={t('fixMinutes.failed')}
      canSubmit={Object.values(edited).every(isInRange)}
      onSubmit={() => save.mutate()}
      onClose={onClose}
    >
      <Text size="sm">
        {t('fixMinutes.explanation')} {t('fixMinutes.howToChange')}
      </Text>
      <EstimateList estimates={estimates}>
        {(estimate) => (
          <NumberInput
            aria-label={labelOf(t, estimate)}
            size="xs"
            styles={{ input: { textAlign: 'right' } }}
            placeholder={String(estimate.default_minutes)}
            allowNegative={false}
            allowDecimal={false}
            hideControls
            data-autofocus={estimate === estimates[0] || undefined}
            error={
              !isInRange(minutesIn(estimate)) &&
              t('fixMinutes.range', { most: formatCount(MOST_FIX_MINUTES) })
            }
            value={typed[estimate.id]}
            onChange={(value) => setTyped({ ...typed, [estimate.id]: value })}
          />
        )}
      </EstimateList>
    </FormModal>
  );
}
