import { useLocation, useSearchParams } from 'react-router-dom';
import { useFeature } from '../api/meta.ts';

/** The tag that narrows a screen. It lives in the address, as `?tag=`, and a plain v1 server has none. */
export function useChosenTag() {
  const [search, setSearch] = useSearchParams();
  const state: unknown = useLocation().state;
  const tag = (useFeature('tags') && search.get('tag')) || undefined;

  function choose(chosen: string | null) {
    const next = new URLSearchParams(search);
    if (chosen) next.set('tag', chosen);
    else next.delete('tag');
    setSearch(next, { replace: true, state });
  }

  return {
    tag,
    /** For a `TagSelect`. */
    select: { value: tag ?? null, onChange: choose },
  };
}

/** A screen's address, narrowed to the tag if there is one. */
export const withTag = (path: string, tag: string | undefined) =>
  tag ? `${path}?${new URLSearchParams({ tag }).toString()}` : path;
