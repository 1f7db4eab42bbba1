import { type ComponentType, createContext, use } from 'react';
import { catalogue, type SourceId } from '#contract/catalogue/index.ts';

export type Category =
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

/** What each source's `<slug>/pages.tsx` exports as `pages`, in the order of its category list. */
export type SourcePages = Partial<Record<Category, ComponentType>>;

export interface Place {
  source: SourceId;
  category: Category;
}

export const FIRST_PLACE: Place = { source: 'sentinelOne', category: 'configuration' };

export const PlaceContext = createContext(FIRST_PLACE);

/** The source and category that are on screen. */
export const usePlace = (): Place => use(PlaceContext);

export const addressOf = (source: SourceId, category: Category = FIRST_PLACE.category): string =>
  `/api/${catalogue[source].slug}/${category}`;
