import {
  Alert,
  Checkbox,
  Input,
  NativeSelect,
  NumberInput,
  Radio,
  SimpleGrid,
  Stack,
  Text,
  Textarea,
  TextInput,
} from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { type CheckFields, LONGEST_STEPS } from '#contract/calls/own-sources.ts';
import { AXES, type Axis, SEVERITIES, type Severity } from '#contract/catalogue/index.ts';
import { CHECK_KINDS, type CheckKind } from '#contract/catalogue/own-sources.ts';
import { formatPercent } from '#renderer/shared/format.ts';
import { AxisInputs, axisValuesIn, type Typed } from '../scores/percent-input.tsx';
import { NameInput } from './name-input.tsx';

type Weighing = Axis | 'weight';
export type TypedCheck = Omit<CheckFields, Weighing> & Record<Weighing, Typed>;

function weightIn(typed: Typed): number | undefined {
  const weight = Number.parseFloat(String(typed));
  return weight >= -1 && weight <= 0 ? weight : undefined;
}

/** What a check gives the score. Undefined while one of those fields is empty or wrong. */
export function weighingIn(typed: TypedCheck): Pick<CheckFields, Weighing> | undefined {
  const values = axisValuesIn(typed);
  const weight = weightIn(typed.weight);
  return values && weight !== undefined ? { ...values, weight } : undefined;
}

function KindChoice({ value, onChange }: { value: CheckKind; onChange: (kind: CheckKind) => void }) {
  const { t } = useTranslation();
  return (
    <Radio.Group
      label={t('ownChecks.kind')}
      description={t('ownChecks.kindIsFixed')}
      value={value}
      onChange={onChange}
    >
      <Stack gap="xs" mt="xs">
        {CHECK_KINDS.map((kind) => (
          <Radio
            key={kind}
            value={kind}
            label={t(`ownChecks.kinds.${kind}.name`)}
            description={t(`ownChecks.kinds.${kind}.about`)}
          />
        ))}
      </Stack>
    </Radio.Group>
  );
}

function FixedKind({ kind }: { kind: CheckKind }) {
  const { t } = useTranslation();
  return (
    <TextInput
      readOnly
      variant="filled"
      label={t('ownChecks.kind')}
      description={`${t(`ownChecks.kinds.${kind}.about`)} ${t('ownChecks.kindIsFixed')}`}
      value={t(`ownChecks.kinds.${kind}.name`)}
    />
  );
}

interface Props {
  typed: TypedCheck;
  onChange: (changes: Partial<TypedCheck>) => void;
}

/** What the check is, and what a hotel is told about its findings. */
export function CheckBasics({
  typed,
  onChange,
  isNew,
  erasesNames,
}: Props & { isNew: boolean; erasesNames: boolean }) {
  const { t } = useTranslation();
  return (
    <>
      <NameInput hint={t('ownChecks.nameHint')} value={typed.name} onChange={(name) => onChange({ name })} />
      {isNew ? (
        <KindChoice value={typed.kind} onChange={(kind) => onChange({ kind })} />
      ) : (
        <FixedKind kind={typed.kind} />
      )}
      <Textarea
        label={t('ownChecks.steps')}
        description={t('ownChecks.stepsHint')}
        rows={4}
        resize="vertical"
        maxLength={LONGEST_STEPS}
        value={typed.steps}
        onChange={(event) => onChange({ steps: event.currentTarget.value })}
      />
      <Checkbox
        label={t('ownChecks.countsOnly')}
        description={t('ownChecks.countsOnlyHint')}
        checked={typed.counts_only}
        onChange={(event) => onChange({ counts_only: event.currentTarget.checked })}
      />
      {erasesNames && (
        <Alert color="red" py="xs" icon={<IconAlertTriangle size={18} aria-hidden />}>
          {t('ownChecks.erasesNames')}
        </Alert>
      )}
    </>
  );
}

/** How much the check counts, and how soon its findings are due. */
export function CheckWeighing({ typed, onChange }: Props) {
  const { t } = useTranslation();
  const weight = weightIn(typed.weight);
  const countsNowhere = AXES.every((axis) => typed[axis] === 0);
  const cost = weight
    ? t('ownChecks.costs', { share: formatPercent(-100 * weight) })
    : t('ownChecks.costsNothing');
  return (
    <>
      <div>
        <AxisInputs
          values={typed}
          labelOf={(axis) => `${t(`axes.${axis}`)} (${t(`weights.letters.${axis}`)})`}
          onChange={onChange}
        />
        <Input.Description mt={5}>{t('ownChecks.valuesHint')}</Input.Description>
        {countsNowhere && (
          <Text size="xs" fw={600} mt={4}>
            {t('ownChecks.countsNowhere')}
          </Text>
        )}
      </div>
      <SimpleGrid cols={2} spacing="sm">
        <NumberInput
          label={t('shares.weight')}
          description={weight !== undefined && cost}
          inputWrapperOrder={['label', 'input', 'error', 'description']}
          min={-1}
          max={0}
          step={0.1}
          decimalScale={2}
          decimalSeparator={t('counters.decimalSeparator')}
          clampBehavior="none"
          error={weight === undefined && t('ownChecks.weightRange')}
          value={typed.weight}
          onChange={(value) => onChange({ weight: value })}
        />
        <NativeSelect
          label={t('ownChecks.severity')}
          description={typed.severity === 'urgent' ? t('ownChecks.urgentHint') : t('ownChecks.severityHint')}
          inputWrapperOrder={['label', 'input', 'description']}
          data={SEVERITIES.map((value) => ({ value, label: t(`severities.${value}`) }))}
          value={typed.severity}
          onChange={(event) => onChange({ severity: event.currentTarget.value as Severity })}
        />
      </SimpleGrid>
    </>
  );
}
