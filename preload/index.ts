import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge, HostEvent } from '#contract/bridge.ts';
import type { Channel, Channels, EventChannel } from '#contract/channels.ts';

const EVENTS: EventChannel = 'host-event';

const call = <Name extends Channel>(channel: Name) =>
  ((...args: unknown[]) => ipcRenderer.invoke(channel, ...args)) as Channels[Name];

// One IPC listener serves every subscriber, and keeps the IPC event, which can send on any channel, from the page.
const listeners = new Set<(event: HostEvent) => void>();
ipcRenderer.on(EVENTS, (_, event: HostEvent) => {
  for (const listener of listeners) listener(event);
});

const bridge: Bridge = {
  request: call('request'),
  state: call('state'),
  chooseWayToRun: call('chooseWayToRun'),
  createFirstAdmin: call('createFirstAdmin'),
  sendCode: call('sendCode'),
  verifyCode: call('verifyCode'),
  signInToDemo: call('signInToDemo'),
  beginSingleSignOn: call('beginSingleSignOn'),
  signOut: call('signOut'),
  openExternal: call('openExternal'),
  saveFile: call('saveFile'),
  saveDownload: call('saveDownload'),
  cancelDownload: call('cancelDownload'),
  subscribe(listener) {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  },
  desktop: {
    openFile: call('openFile'),
    showFile: call('showFile'),
    chooseReportFolder: call('chooseReportFolder'),
    chooseFolder: call('chooseFolder'),
    saveInFolder: call('saveInFolder'),
    printToPdf: call('printToPdf'),
    exportSecretKey: call('exportSecretKey'),
    restartServer: call('restartServer'),
    leaveServer: call('leaveServer'),
    setAppearance: call('setAppearance'),
    background: call('background'),
    setStayInTray: call('setStayInTray'),
    setStartAtLogin: call('setStartAtLogin'),
  },
};

contextBridge.exposeInMainWorld('hotelPosture', bridge);
