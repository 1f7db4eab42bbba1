import { useQuery } from '@tanstack/react-query';
import { Navigate } from 'react-router-dom';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { Failed, Loading } from '#renderer/shared/components/states.tsx';
import { OWN_SOURCES, sourceNamesQuery } from '#renderer/shared/sources/own-sources.ts';

/** An address that names no known source. It may be one that has just been added, so the names are read again first. */
export function UnknownSource() {
  const enabled = useFeature(OWN_SOURCES);
  const names = useQuery({ ...sourceNamesQuery, enabled, staleTime: 0, retryOnMount: true });
  if (enabled && !names.isFetchedAfterMount) return <Loading />;
  return names.error ? (
    <Failed error={names.error} onRetry={names.refetch} />
  ) : (
    <Navigate to="/api" replace />
  );
}
