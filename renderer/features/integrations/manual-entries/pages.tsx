import type { SourcePages } from '../frame/place.ts';
import { ManualConfiguration } from './configuration.tsx';
import { MatrixPage } from './matrix-page.tsx';

export const pages: SourcePages = {
  configuration: ManualConfiguration,
  sites: () => <MatrixPage hasToggles />,
  scores: () => <MatrixPage hasToggles={false} />,
};
