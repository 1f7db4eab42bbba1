import type { ReactNode } from 'react';
import classes from './frame.module.css';
import type { Place } from './place.ts';
import { SourceSidebar } from './source-sidebar.tsx';

/** A page beside the list of sources. One that belongs to no source has no `place`. */
export const AreaFrame = ({ place, children }: { place?: Place; children: ReactNode }) => (
  <div className={classes.area}>
    <SourceSidebar place={place} />
    <div className={classes.content}>{children}</div>
  </div>
);
