import { Badge, Text } from '@mantine/core';
import { IconChevronRight } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { Section } from '#renderer/shared/components/section.tsx';
import { formatCount } from '#renderer/shared/format.ts';
import classes from './attention.module.css';
import { NoEntry } from './no-entry.tsx';
import { useFirstFew } from './use-first-few.tsx';

export interface Entry {
  key: string | number;
  /** Where it is dealt with. Without it, `detail` says what to do or `mark` holds the buttons that do it. */
  to?: string;
  title: string;
  detail: string;
  mark?: ReactNode;
}

function Row({ to, title, detail, mark }: Omit<Entry, 'key'>) {
  const words = (
    <div>
      <Text size="sm" fw={600}>
        {title}
      </Text>
      <Text size="sm" c="dimmed" lineClamp={to ? 4 : undefined} title={detail}>
        {detail}
      </Text>
    </div>
  );
  if (!to) {
    return (
      <li className={classes.entry}>
        {words}
        {mark}
      </li>
    );
  }
  return (
    <li>
      <Link to={to} className={`${classes.entry} mantine-focus-auto`}>
        {words}
        {mark}
        <IconChevronRight size={16} aria-hidden />
      </Link>
    </li>
  );
}

interface Props {
  title: string;
  description?: string;
  /** What is said when there is no entry. Without it, an empty list is not shown. */
  none?: string;
  entries: Entry[];
}

export function EntryList({ title, description, none, entries }: Props) {
  const { shown, showMore } = useFirstFew(entries);
  if (entries.length === 0 && !none) return null;
  const count = entries.length > 0 && <Badge color="gray">{formatCount(entries.length)}</Badge>;
  return (
    <Section title={title} description={description} actions={count}>
      {entries.length > 0 ? (
        <ul className={classes.entries}>
          {shown.map(({ key, ...entry }) => (
            <Row key={key} {...entry} />
          ))}
        </ul>
      ) : (
        <NoEntry>{none}</NoEntry>
      )}
      {showMore}
    </Section>
  );
}
