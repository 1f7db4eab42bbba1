import type { SourcePages } from '../frame/place.ts';
import { ScoresPage } from '../scores/scores-page.tsx';
import { SitesPage } from '../sites/sites-page.tsx';
import { CategoriesPage } from './categories-page.tsx';
import { DnsFilterConfiguration } from './configuration.tsx';
import { RequestsPage } from './requests-page.tsx';
import { ThreatsPage } from './threats-page.tsx';

export const pages: SourcePages = {
  configuration: DnsFilterConfiguration,
  sites: SitesPage,
  requests: RequestsPage,
  'filtered-categories': CategoriesPage,
  threats: ThreatsPage,
  scores: ScoresPage,
};
