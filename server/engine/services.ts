import type { Services as PlatformServices } from '#server/platform/services.ts';
import type { Connector } from './connector.ts';
import type { Scorekeeper } from './score-change.ts';

/** What the engine and the layers above it may use. */
export interface Services extends PlatformServices {
  scores: Scorekeeper;
  connectors: Connector[];
}

export type Needs<Name extends keyof Services> = Pick<Services, Name>;
