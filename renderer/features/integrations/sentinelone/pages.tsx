import type { SourcePages } from '../frame/place.ts';
import { ScoresPage } from '../scores/scores-page.tsx';
import { SitesPage } from '../sites/sites-page.tsx';
import { AgentsPage } from './agents-page.tsx';
import { SentinelOneConfiguration } from './configuration.tsx';
import { LicencesPage } from './licences-page.tsx';
import { RiskApplicationsPage } from './risk-applications-page.tsx';
import { ThreatsPage } from './threats-page.tsx';

export const pages: SourcePages = {
  configuration: SentinelOneConfiguration,
  sites: SitesPage,
  agents: AgentsPage,
  licences: LicencesPage,
  'risk-applications': RiskApplicationsPage,
  threats: ThreatsPage,
  scores: ScoresPage,
};
