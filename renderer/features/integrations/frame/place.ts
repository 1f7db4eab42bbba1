import { type ComponentType, createContext, use } from 'react';
import { catalogue, BUILT_IN_SOURCES, type SourceId } from '#contract/catalogue/index.ts';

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
  | 'scores';

/** What each source's `<slug>/pages.tsx` exports as `pages`, in the order of its page list. */
export type SourcePages = Partial<Record<PageName, ComponentType>>;

export interface Place {
  source: SourceId;
  page: PageName;
}

export const FIRST_PLACE: Place = { source: BUILT_IN_SOURCES[0], page: 'configuration' };

export const PlaceContext = createContext(FIRST_PLACE);

/** The source and page that are on screen. */
export const usePlace = (): Place => use(PlaceContext);

export const addressOf = (source: SourceId, page: PageName = FIRST_PLACE.page): string =>
  `/api/${catalogue[source].slug}/${page}`;
