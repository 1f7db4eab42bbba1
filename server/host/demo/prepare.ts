import type { StartProgress } from '#contract/local-server.ts';
import type { Stop } from '#server/api/module.ts';
import type { Services } from '#server/engine/services.ts';
import { readSource, saveSettings } from '#server/engine/sources/settings-store.ts';
import { runSync } from '#server/engine/sources/sync.ts';
import { startSimulator, type Simulator } from '#server/host/simulators/simulator.ts';
import { loadDemo } from './demo.ts';
import { addDevices } from './devices.ts';
import { addFirstDisputes } from './disputes.ts';
import { writeHistory } from './history.ts';
import { renewTasks } from './renew-tasks.ts';
import { setUp } from './set-up.ts';
import type { DemoVendor } from './sources/demo-vendor.ts';
import { pushTraining } from './sources/training.ts';
import { addFirstTasks } from './tasks.ts';
import { addFirstTriage } from './triage.ts';
import { connectWebhook } from './webhook.ts';

/** Where each step begins, as a fraction of the whole start. */
const BEGINS = { hotels: 0.25, history: 0.3, sync: 0.75 };

const between = (from: number, to: number, share: number) => from + (to - from) * share;

/** Points the real connector at its simulator, whose port changes at each start. Syncs at most once a day. */
async function connect(services: Services, vendor: DemoVendor, settings: Record<string, string>) {
  const { db, clock, calendar, connectors } = services;
  const connector = connectors.find(({ calls }) => calls.source === vendor.source);
  if (!connector) throw new Error(`${vendor.source} has no connector`);

  await saveSettings(services, connector, settings);
  await vendor.enterKeys?.(services);
  const { last_success_at: syncedAt } = await readSource(db, vendor.source);
  if (syncedAt && calendar.ageOf(syncedAt, clock.now()) <= 0) return;
  await vendor.push?.(services);
  await runSync(services, connector, new AbortController().signal);
}

/** Creates the demo or brings it up to date. Returns a function that stops its simulators. */
export async function prepareDemo(
  services: Services,
  onProgress: (progress: StartProgress) => void,
): Promise<Stop> {
  const demo = await loadDemo(services.db, services.calendar);
  onProgress({ step: 'demo-hotels', fraction: BEGINS.hotels });
  await setUp(services, demo);
  await addDevices(services);
  await writeHistory(services, demo, (share) =>
    onProgress({ step: 'demo-history', fraction: between(BEGINS.history, BEGINS.sync, share) }),
  );
  await pushTraining(services, demo.story);

  const simulators: Simulator[] = [];
  async function stop() {
    for (const simulator of simulators) await simulator.stop();
  }
  try {
    for (const [done, vendor] of demo.vendors.entries()) {
      onProgress({ step: 'demo-sync', fraction: between(BEGINS.sync, 1, done / demo.vendors.length) });
      const simulator = await vendor.simulate(() => services.clock.now());
      simulators.push(simulator);
      await connect(services, vendor, simulator.settings);
    }
    const receiver = await startSimulator(() => ({ status: 200 }));
    simulators.push(receiver);
    await connectWebhook(services, receiver.url);
    await addFirstDisputes(services);
    await addFirstTriage(services);
    await addFirstTasks(services, demo);
    await renewTasks(services);
    return stop;
  } catch (error) {
    await stop();
    throw error;
  }
}

/** Keeps the sources that no sync feeds fresh while the demo stays open. */
export async function pushVendorData(services: Services): Promise<void> {
  const { story, vendors } = await loadDemo(services.db, services.calendar);
  for (const vendor of vendors) await vendor.push?.(services);
  await pushTraining(services, story);
}
