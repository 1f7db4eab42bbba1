import type { Bridge } from '#contract/bridge.ts';
import { createBrowserBridge } from './browser/browser-bridge.ts';

declare global {
  interface Window {
    /** Put there by the desktop app's preload. */
    hotelPosture?: Bridge;
  }
}

export const bridge: Bridge = window.hotelPosture ?? createBrowserBridge();
