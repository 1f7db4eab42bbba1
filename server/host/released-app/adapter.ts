import type { AnswerOf, BodyOf, Call, ParamsOf } from '#contract/call.ts';
import type { SourceId } from '#contract/catalogue/index.ts';
import { isOwn } from '#contract/catalogue/own-sources.ts';
import { wordCriterion, type Translate } from '#contract/explanation-words.ts';
import type { Database } from '#server/platform/database/database.ts';

export interface Context<C extends Call> {
  /** In the caller's language, with the names of own sources. */
  t: Translate;
  db: Database;
  params: ParamsOf<C>;
}

interface Changes<C extends Call> {
  /** Otherwise it applies only in a group that has had an own source. */
  isForEveryGroup?: true;
  body?(body: BodyOf<C>, context: Context<C>): BodyOf<C> | Promise<BodyOf<C>>;
  /** It must not change `answer`, which may be the cache's. */
  answer?(answer: AnswerOf<C>, context: Context<C>): AnswerOf<C> | Promise<AnswerOf<C>>;
}

/** How one call differs for the released app. */
export interface Adapter {
  call: Call;
  isForEveryGroup?: true;
  body?(body: unknown, context: Record<keyof Context<Call>, unknown>): unknown;
  answer?(answer: unknown, context: Record<keyof Context<Call>, unknown>): unknown;
}

export const adapt = <C extends Call>(call: C, changes: Changes<C>): Adapter => ({ call, ...changes });

/** The one source whose criteria that app names with the server's words. */
export const STAND_IN = 'manualEntries';

export const standInFor = (source: SourceId): SourceId => (isOwn(source) ? STAND_IN : source);

export const joined = (...parts: string[]) => parts.filter(Boolean).join(' · ');

/** Such as "Security training · Course completed". */
export const wordCheck = (t: Translate, check: { source: SourceId; criterion: string }) =>
  joined(t(`sources.${check.source}`), wordCriterion(t, check));

export const readHotel = (db: Database, pid: number) =>
  db.selectFrom('properties').select(['id as pid', 'name']).where('id', '=', pid).executeTakeFirstOrThrow();
