import { lazy, Suspense } from 'react';
import { Loading } from '#renderer/shared/components/states.tsx';

const NewGroup = lazy(async () => ({ default: (await import('./new-group.tsx')).NewGroup }));

/** The dashboard comes with the app, and a running group never needs this. */
export const LazyNewGroup = () => (
  <Suspense fallback={<Loading />}>
    <NewGroup />
  </Suspense>
);
