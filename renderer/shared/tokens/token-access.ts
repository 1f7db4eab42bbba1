import { t } from 'i18next';
import type { TokenRecord } from '#contract/calls/tokens.ts';

export type TokenAccess = Pick<TokenRecord, 'read_only' | 'push_source'>;
export type PushSource = NonNullable<TokenAccess['push_source']>;

export function wordAccess({ read_only, push_source }: TokenAccess) {
  if (push_source) {
    return {
      label: t('account.tokens.pushOnly', { name: push_source.name }),
      hint: t('account.tokens.pushOnlyHint'),
    };
  }
  return read_only
    ? { label: t('account.tokens.readOnly'), hint: t('account.tokens.readOnlyHint') }
    : { label: t('account.tokens.readWrite'), hint: t('account.tokens.readWriteHint') };
}
