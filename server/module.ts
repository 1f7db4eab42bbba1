import type { FastifyInstance } from 'fastify';
import type { StartProgress } from '#contract/local-server.ts';
import type { Route } from './http/route.ts';
import type { Job } from './jobs/queue.ts';
import type { ScoringHooks } from './records/scoring-day.ts';
import type { Services } from './services.ts';
import type { Settings } from './settings/settings.ts';
import type { Connector } from './sources/connector.ts';

export type Stop = () => Promise<void>;

/** What one subject adds to the server. It is the default export of the subject's `module.ts`. */
export interface Module {
  /** Leaves the whole module out when false. */
  isEnabled?(settings: Settings): boolean;
  /** Names that `/meta` announces, by which clients know what to show. */
  features?: string[] | ((settings: Settings) => string[]);
  routes?(services: Services): Route[];
  /** Adds addresses outside `/v1` that a browser is sent to. They are public, and answer with no data. */
  pages?(app: FastifyInstance, services: Services): void;
  jobs?(services: Services): Job[];
  connector?: Connector;
  scoring?: ScoringHooks;
  /** Starts something that runs beside the server, such as a listener, before any job runs or call is answered. */
  start?(services: Services, onProgress: (progress: StartProgress) => void): Promise<Stop>;
}

export const defineModule = (module: Module): Module => module;
