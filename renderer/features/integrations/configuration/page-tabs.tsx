import { Tabs } from '@mantine/core';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import classes from './page-tabs.module.css';

interface Props {
  /** Labels by the `value` of their panel. */
  tabs: Record<string, string>;
  children: ReactNode;
}

/** Tabs whose choice is kept in the address. What was typed in one stays while another is open. */
export function PageTabs({ tabs, children }: Props) {
  const [search, setSearch] = useSearchParams();
  const names = Object.keys(tabs);
  return (
    <Tabs
      classNames={{ root: classes.filling, panel: classes.filling }}
      value={names.find((name) => name === search.get('tab')) ?? names[0]}
      onChange={(tab) => setSearch(tab ? { tab } : {}, { replace: true })}
    >
      <Tabs.List mb="md">
        {names.map((name) => (
          <Tabs.Tab key={name} value={name} fz="sm" fw={600}>
            {tabs[name]}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {children}
    </Tabs>
  );
}
