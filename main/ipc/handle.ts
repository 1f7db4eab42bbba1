import { ipcMain, type BrowserWindow, type IpcMainInvokeEvent } from 'electron';
import type { z } from 'zod';
import type { Channel, Channels } from '#contract/channels.ts';
import { isOwnPage } from '../window/page-address.ts';
import { ARGUMENTS } from './arguments.ts';

type Handlers = { [Name in Channel]: (...args: Parameters<Channels[Name]>) => ReturnType<Channels[Name]> };

/** The only way that a handler is registered, so none can skip the checks of sender and shape. */
export function handleChannels(window: BrowserWindow, handlers: Handlers): void {
  const isTrusted = ({ senderFrame }: IpcMainInvokeEvent) =>
    senderFrame === window.webContents.mainFrame && isOwnPage(senderFrame.url);

  function run<Name extends Channel>(channel: Name, args: unknown[]): ReturnType<Channels[Name]> {
    const schema: z.ZodType<Parameters<Channels[Name]>> = ARGUMENTS[channel];
    const parsed = schema.safeParse(args);
    if (!parsed.success) throw new Error(`Refused ${channel}: malformed arguments`);
    return handlers[channel](...parsed.data);
  }

  for (const channel of Object.keys(ARGUMENTS) as Channel[]) {
    ipcMain.handle(channel, (event, ...args: unknown[]) => {
      if (!isTrusted(event)) throw new Error(`Refused ${channel}: unknown sender`);
      return run(channel, args);
    });
  }
}
