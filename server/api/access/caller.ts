import type { Language } from '#contract/fields.ts';
import type { Role } from '#contract/roles.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import type { HotelRights } from './hotel-rights.ts';
import type { TagRights } from './tag-rights.ts';

/** Who makes a call. It is read afresh for each one, so a change of rights holds at once. */
export interface Caller {
  userId: number;
  email: string;
  language: Language;
  role: Role;
  /** Those that their tags give are among them. */
  hotels: HotelRights;
  tagRights: TagRights;
  accessEndsOn: Day | null;
  token: {
    id: number;
    kind: 'session' | 'api';
    readOnly: boolean;
    /** The pid of the own source that it is limited to. Such a token reads nothing, so answer it only about its file. */
    pushSource: number | null;
  };
}

/** Finds whose token this is. Activity restarts a session's idle timeout. The accounts layer provides it. */
export type Authenticate = (token: string, use: { isActivity: boolean }) => Promise<Caller | undefined>;
