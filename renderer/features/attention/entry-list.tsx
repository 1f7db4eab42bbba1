import { Badge, Group, Text } from '@mantine/core';
import { IconChevronRight, IconCircleCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { Section } from '#renderer/shared/components/section.tsx';
import { formatCount } from '#renderer/shared/format.ts';
import classes from './attention.module.css';

export interface Entry {
  key: string | number;
  /** Where it is dealt with. */
  to: string;
  title: string;
  detail: string;
  mark: ReactNode;
}

const Row = ({ to, title, detail, mark }: Omit<Entry, 'key'>) => (
  <li>
    <Link to={to} className={`${classes.entry} mantine-focus-auto`}>
      <div>
        <Text size="sm" fw={600}>
          {title}
        </Text>
        <Text size="sm" c="dimmed" lineClamp={3} title={detail}>
          {detail}
        </Text>
      </div>
      {mark}
      <IconChevronRight size={16} aria-hidden />
    </Link>
  </li>
);

export function EntryList({ title, none, entries }: { title: string; none: string; entries: Entry[] }) {
  const count = entries.length > 0 && <Badge color="gray">{formatCount(entries.length)}</Badge>;
  return (
    <Section title={title} actions={count}>
      {entries.length > 0 ? (
        <ul className={classes.entries}>
          {entries.map(({ key, ...entry }) => (
            <Row key={key} {...entry} />
          ))}
        </ul>
      ) : (
        <Group gap={6} wrap="nowrap">
          <IconCircleCheck size={18} color="var(--mantine-color-green-text)" aria-hidden />
          <Text size="sm" c="dimmed">
            {none}
          </Text>
        </Group>
      )}
    </Section>
  );
}
