import { Button, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import classes from './import.module.css';

const AT_FIRST = 12;
const MORE = 50;

interface RowProps {
  name: string;
  rows?: number;
  /** The control that answers for it. */
  children: ReactNode;
}

export function AnswerRow({ name, rows, children }: RowProps) {
  const { t } = useTranslation();
  return (
    <div className={classes.row} data-row>
      <Text size="sm" lineClamp={3} className={classes.name}>
        {name}{' '}
        {rows !== undefined && (
          <Text span size="xs" c="dimmed" textWrap="nowrap">
            {t('ownImport.rows', { count: rows })}
          </Text>
        )}
      </Text>
      <div className={classes.answer}>{children}</div>
    </div>
  );
}

/** A long list starts short, so that the questions after it stay in reach. */
export function AnswerList<Item>({
  items,
  children,
}: {
  items: Item[];
  children: (item: Item) => ReactNode;
}) {
  const { t } = useTranslation();
  const [limit, setLimit] = useState(AT_FIRST);
  return (
    <div>
      {items.slice(0, limit).map(children)}
      {items.length > limit && (
        <div data-row>
          <Button variant="subtle" size="compact-sm" my={4} onClick={() => setLimit(limit + MORE)}>
            {t('ownImport.showMore', { count: items.length - limit })}
          </Button>
        </div>
      )}
    </div>
  );
}
