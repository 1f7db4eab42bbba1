import { useMe } from '../api/me.ts';
import { useCan } from '../api/permissions.ts';

/** The tags that the user may give to a user or a quest: their own, or undefined for any. */
export function useGrantableTags(): string[] | undefined {
  const me = useMe();
  const hasAllHotels = useCan()({ permission: 'scores.read', scope: 'group' });
  return hasAllHotels ? undefined : (me.tag_rights ?? []);
}
