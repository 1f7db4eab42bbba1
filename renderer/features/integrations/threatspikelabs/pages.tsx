import type { SourcePages } from '../frame/place.ts';
import { ScoresPage } from '../scores/scores-page.tsx';
import { ThreatSpikeConfiguration } from './configuration.tsx';
import { IncidentsPage } from './incidents-page.tsx';
import { ThreatSpikeSitesPage } from './sites-page.tsx';

export const pages: SourcePages = {
  configuration: ThreatSpikeConfiguration,
  sites: ThreatSpikeSitesPage,
  incidents: IncidentsPage,
  scores: ScoresPage,
};
