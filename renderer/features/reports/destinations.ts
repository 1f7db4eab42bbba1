import type { DesktopCalls } from '#contract/bridge.ts';
import { bridge } from '#renderer/shared/host/bridge.ts';
import { unwrap } from '#renderer/shared/host/outcome.ts';

/** Where a run of reports goes. */
export interface Destination {
  add(name: string, bytes: Uint8Array): Promise<unknown>;
  /** Hands over what was added since the last time, however the run ended. */
  finish?(): Promise<void>;
  /** The desktop app's handle to the folder. */
  handle?: string;
}

async function chooseFolder(desktop: DesktopCalls): Promise<Destination | null> {
  const handle = await desktop.chooseFolder();
  return handle ? { handle, add: (name, bytes) => unwrap(desktop.saveInFolder(handle, name, bytes)) } : null;
}

function zipNamed(zipName: string): Destination {
  let files: Record<string, Uint8Array> = {};
  const taken = new Set<string>();
  return {
    async add(wanted, bytes) {
      // Names that differ only in case would replace each other when unpacked.
      let name = wanted;
      for (let copy = 2; taken.has(name.toLowerCase()); copy++)
        name = wanted.replace(/\.pdf$/, ` (${copy}).pdf`);
      taken.add(name.toLowerCase());
      files[name] = bytes;
    },
    async finish() {
      if (Object.keys(files).length === 0) return;
      const { zipSync } = await import('fflate');
      // A PDF is compressed already.
      await bridge.saveFile(zipName, zipSync(files, { level: 0 }));
      files = {};
    },
  };
}

/** A folder in the desktop app, or null if its dialog is cancelled. In a browser, one zip file. */
export const chooseDestination = async (zipName: string) =>
  bridge.desktop ? chooseFolder(bridge.desktop) : zipNamed(zipName);
