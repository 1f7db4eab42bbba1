import type { DesktopCalls, HostCalls } from './bridge.ts';

/** The IPC channels between the preload and the main process: one for each call of the bridge, by its name. */
export type Channels = HostCalls & DesktopCalls;
export type Channel = keyof Channels;

/** The one channel in the other direction. */
export type EventChannel = 'host-event';
