import type { OwnSourceId } from '#contract/catalogue/index.ts';
import type { SourcePages } from '../frame/place.ts';
import { OwnConfiguration } from './configuration.tsx';
import { PushPage } from './push-page.tsx';
import { ResultsPage } from './results-page.tsx';

export const pages: SourcePages<OwnSourceId> = {
  configuration: OwnConfiguration,
  results: ResultsPage,
  push: PushPage,
};
