import { heading, show } from '../figures.ts';
import { startProgram } from '../program.ts';
import type { Stage } from '../stage.ts';
import { showWait, whileCalling } from '../waits.ts';
import { syncInFull } from './work.ts';

/** Replacing every machine writes all that a first sync does, and closes as much. It leaves the open spells young. */
export async function measureSyncWaits(stage: Stage) {
  heading('Waits during a full sync');
  async function measure(name: string, baseUri: string) {
    const consoleSettings = { ...stage.consoleSettings, baseUri };
    const { ms, longestWait } = await whileCalling(stage, () => syncInFull({ ...stage, consoleSettings }));
    show(name, ms, 'ms');
    showWait(stage, name, longestWait);
  }

  const renewed = await startProgram('renewed-console', String(stage.group.hotels));
  try {
    await measure('Changing nothing', stage.consoleSettings.baseUri);
    await measure('Replacing every machine', renewed.url);
    await measure('Bringing the former back', stage.consoleSettings.baseUri);
  } finally {
    await renewed.stop();
  }
}
