import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { listTokens, type TokenRecord } from '#contract/calls/tokens.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { Loaded } from '#renderer/shared/components/states.tsx';
import { formatDateTime } from '#renderer/shared/format.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { DataTable } from '#renderer/shared/table/data-table.tsx';
import { actionsColumn } from '#renderer/shared/table/row-actions.tsx';

const timeColumn = (
  key: 'created_at' | 'last_used_at' | 'expires_at',
  title: string,
): Column<TokenRecord> => ({
  key,
  title,
  width: 165,
  visibleFrom: key === 'last_used_at' ? undefined : 'sm',
  value: (token) => token[key],
  render: (token) => (
    <span className="figures" style={{ whiteSpace: 'normal' }}>
      {formatDateTime(token[key])}
    </span>
  ),
});

interface Props {
  label: string;
  kind: TokenRecord['kind'];
  /** Those that come before the dates. */
  columns: Column<TokenRecord>[];
  renderAction: (token: TokenRecord) => ReactNode;
  empty: ReactNode;
}

/** The user's tokens of one kind. */
export function TokenTable({ label, kind, columns, renderAction, empty }: Props) {
  const { t } = useTranslation();
  const query = useCall(listTokens);
  const allColumns = [
    ...columns,
    timeColumn('created_at', t('account.createdAt')),
    timeColumn('last_used_at', t('account.lastUsedAt')),
    timeColumn('expires_at', t('account.expiresAt')),
    { ...actionsColumn(t('common.actions'), renderAction), width: 120 },
  ];

  return (
    <Loaded query={query}>
      {({ tokens }) => {
        const rows = tokens.filter((token) => token.kind === kind);
        if (rows.length === 0) return empty;
        return (
          <DataTable
            label={label}
            columns={allColumns}
            rows={rows}
            rowKey={({ pid }) => pid}
            maxHeight={340}
          />
        );
      }}
    </Loaded>
  );
}
