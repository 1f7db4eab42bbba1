import path from 'node:path';
import type { FastifyInstance } from 'fastify';
import type { StartProgress } from '#contract/local-server.ts';
import { withDevices } from '#server/accounts/devices/routes.ts';
import { findCaller } from '#server/accounts/tokens/find-caller.ts';
import { buildApp } from '#server/api/app.ts';
import type { Stop } from '#server/api/module.ts';
import { withUpkeep } from '#server/api/upkeep.ts';
import type { Services } from '#server/engine/services.ts';
import { Failure, reasonOf } from '#server/platform/problems/failure.ts';
import type { Settings } from '#server/platform/settings/settings.ts';
import { openServices, type ServiceOptions } from './open-services.ts';
import { withReleasedApp } from './released-app/routes.ts';

export interface StartOptions extends ServiceOptions {
  onProgress?: (progress: StartProgress) => void;
  /** False leaves the app ready but on no port, for a host that passes requests to it. */
  listen?: boolean;
  /** False runs jobs only when they are requested, and delivers events only when they are flushed. */
  schedules?: boolean;
  /** Keeps jobs back for this long, so that the first calls do not wait behind them. */
  holdJobsMs?: number;
}

export interface RunningServer {
  /** Empty when it does not listen. */
  url: string;
  app: FastifyInstance;
  services: Services;
  stop: Stop;
}

/** The built renderer, which lies beside the built server. */
export const WEB_ROOT = path.join(__dirname, '../renderer');

async function listenOn(app: FastifyInstance, { host, port }: Settings) {
  try {
    return await app.listen({ host, port });
  } catch (cause) {
    throw new Failure('cannot_listen', { host, port, reason: reasonOf(cause) }, { cause });
  }
}

export async function startServer(options: StartOptions): Promise<RunningServer> {
  const { settings, onProgress = () => {}, listen = true, schedules = true } = options;
  onProgress({ step: 'database', fraction: 0 });
  const { services, modules, close } = await openServices(options);

  // Stopped in reverse order, so that nothing outlives what it uses.
  const stops: Stop[] = [close];
  async function stop() {
    for (const stopPart of stops.splice(0).toReversed()) await stopPart();
  }

  try {
    for (const module of modules) if (module.start) stops.push(await module.start(services, onProgress));

    const { jobs, events } = services;
    stops.push(() => jobs.stop());
    await jobs.start([...modules.flatMap((module) => module.jobs?.(services) ?? []), ...events.jobs()], {
      schedules,
      holdMs: options.holdJobsMs,
    });
    // A restart often fixes what made a delivery fail, such as a wrong setting.
    if (schedules) await events.requeue({ skipBackoff: true });

    const routes = modules.flatMap((module) => module.routes?.(services) ?? []);
    const app = await buildApp(
      { ...services, authenticate: (token, use) => findCaller(services, token, use) },
      withUpkeep(services, withDevices(services, withReleasedApp(routes)), async () => {
        for (const module of modules) await module.upkeep?.(services);
      }),
      WEB_ROOT,
    );
    stops.push(() => app.close());
    for (const module of modules) module.pages?.(app, services);
    await app.ready();
    return { url: listen ? await listenOn(app, settings) : '', app, services, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
