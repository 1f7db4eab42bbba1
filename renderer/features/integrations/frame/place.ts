import { type ComponentType, createContext, use } from 'react';
import { BUILT_IN_SOURCES, type BuiltInSource, entryOf, type SourceId } from '#contract/catalogue/index.ts';

export type PageName =
  | 'configuration'
  | 'sites'
  | 'agents'
  | 'licences'
  | 'risk-applications'
  | 'threats'
  | 'logs'
  | 'requests'
  | 'filtered-categories'
  | 'incidents'
  | 'results'
  | 'push'
  | 'scores';

/** What each source's `<slug>/pages.tsx` exports as `pages`, in the order of its page list. */
export type SourcePages<Source extends SourceId = BuiltInSource> = Partial<
  Record<PageName, ComponentType<{ source: Source }>>
>;

export interface Place {
  source: SourceId;
  page: PageName;
}

export const FIRST_PLACE: Place = { source: BUILT_IN_SOURCES[0], page: 'configuration' };

export const PlaceContext = createContext(FIRST_PLACE);

/** The source and page that are on screen. */
export const usePlace = (): Place => use(PlaceContext);

export const ADD_SOURCE_PATH = '/api/add-source';

export const addressOf = (source: SourceId, page: PageName = FIRST_PLACE.page): string =>
  `/api/${entryOf(source).slug}/${page}`;
