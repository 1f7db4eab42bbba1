import type { FastifyInstance } from 'fastify';
import type { StartProgress } from '#contract/local-server.ts';
import type { Route } from '#server/api/http/route.ts';
import type { Connector } from '#server/engine/connector.ts';
import type { ScoringHooks } from '#server/engine/scoring-day.ts';
import type { Job } from '#server/platform/jobs/queue.ts';
import type { Services } from '#server/platform/services.ts';
import type { Settings } from '#server/platform/settings/settings.ts';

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
