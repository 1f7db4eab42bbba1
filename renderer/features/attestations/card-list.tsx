import { Card, Text } from '@mantine/core';
import { IconSearchOff } from '@tabler/icons-react';
import type { ComponentProps, Key, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Empty, Loaded, Loading } from '#renderer/shared/components/states.tsx';
import { ListFooter } from '#renderer/shared/table/paged-table.tsx';
import type { PagedList } from '#renderer/shared/table/use-paged-list.ts';
import classes from './lists.module.css';

/** These lists keep the server's order, which puts what is pressing first. */
export const unsorted = (search: string) => ({ search, sort: undefined, setSort: () => undefined });

export const Subject = ({ name, property_name }: { name: string; property_name: string }) => (
  <>
    <Text fw={600}>{name}</Text>
    <Text size="sm">{property_name}</Text>
  </>
);

interface Props<Row> {
  label: string;
  list: PagedList<Row>;
  rowKey: (row: Row) => Key;
  /** Whether filters may be why it is empty. */
  isNarrowed: boolean;
  empty: ComponentProps<typeof Empty>;
  /** A row's three parts: side by side, or on a phone one below the other. */
  children: (row: Row) => ReactNode;
}

/** A paged list whose rows hold too much prose for a table. Its columns are only for the export. */
export function CardList<Row>({ label, list, rowKey, isNarrowed, empty, children }: Props<Row>) {
  const { t } = useTranslation();
  const noMatch = {
    icon: IconSearchOff,
    title: t('attestations.noMatch'),
    hint: t('attestations.noMatchHint'),
  };
  const nothing = list.isBehind ? <Loading /> : <Empty {...(isNarrowed ? noMatch : empty)} />;
  return (
    <Card padding={0}>
      <Loaded query={list}>
        {({ rows }) =>
          rows.length === 0 ? (
            nothing
          ) : (
            <>
              <ul aria-label={label} className={classes.cards}>
                {rows.map((row) => (
                  <li key={rowKey(row)} data-row>
                    {children(row)}
                  </li>
                ))}
              </ul>
              <ListFooter list={list} name={label} itemType={t('work.views.attestations')} />
            </>
          )
        }
      </Loaded>
    </Card>
  );
}
