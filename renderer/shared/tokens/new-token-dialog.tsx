import { Select, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { createToken, LONGEST_TOKEN_LIFE_DAYS } from '#contract/calls/tokens.ts';
import { send } from '../api/client.ts';
import { useAction } from '../api/use-action.ts';
import { FormModal } from '../components/form-modal.tsx';
import { ShownOnceDialog } from '../components/shown-once-dialog.tsx';
import { AccessSelect } from './access-select.tsx';
import { wordAccess, type PushSource, type TokenAccess } from './token-access.ts';

const LIVES_IN_DAYS = [7, 30, 90, 365, LONGEST_TOKEN_LIFE_DAYS];

interface Props {
  /** The token is to push to this source, so there is no access to choose. */
  source?: PushSource;
  onClose: () => void;
}

export function NewTokenDialog({ source, onClose }: Props) {
  const { t } = useTranslation();
  const form = useForm({ initialValues: { name: source?.name ?? '', days: '90' } });
  const [access, setAccess] = useState<TokenAccess>({ read_only: !source, push_source: source });
  const { name, days } = form.values;
  const limits = { read_only: access.read_only, push_source: access.push_source?.pid };
  const create = useAction(
    () => send(createToken, { body: { name, expires_in_days: Number(days), ...limits } }),
    { failure: false },
  );

  if (create.data) {
    return (
      <ShownOnceDialog
        title={t('account.tokens.created')}
        hint={source && t('account.tokens.createdHint')}
        label={t('account.tokens.value')}
        value={create.data.token}
        onClose={onClose}
      />
    );
  }
  return (
    <FormModal
      title={source ? t('account.tokens.newPush') : t('account.tokens.new')}
      submitLabel={t('account.tokens.create')}
      canSubmit={name.trim() !== ''}
      action={create}
      onSubmit={create.mutate}
      onClose={onClose}
    >
      {source && <Text>{wordAccess(access).hint}</Text>}
      <TextInput
        label={t('account.name')}
        description={t('account.tokens.nameHint')}
        aria-required
        data-autofocus
        {...form.getInputProps('name')}
      />
      <Select
        label={t('account.tokens.life')}
        data={LIVES_IN_DAYS.map((count) => ({
          value: String(count),
          label: t('account.tokens.days', { count }),
        }))}
        {...form.getInputProps('days')}
      />
      {!source && <AccessSelect value={access} onChange={setAccess} />}
    </FormModal>
  );
}
