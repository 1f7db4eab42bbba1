import type { SourcePages } from '../frame/place.ts';
import { FortinetConfiguration } from './configuration.tsx';
import { FirewallScoresPage } from './firewall-scores-page.tsx';
import { FirewallsPage } from './firewalls-page.tsx';
import { LogsPage } from './logs-page.tsx';

export const pages: SourcePages = {
  configuration: FortinetConfiguration,
  sites: FirewallsPage,
  scores: FirewallScoresPage,
  logs: LogsPage,
};
