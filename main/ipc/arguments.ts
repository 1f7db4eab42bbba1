import { z } from 'zod';
import { ROLES } from '#contract/roles.ts';
import type { Channel, Channels } from '#contract/channels.ts';
import { language } from '#contract/fields.ts';
import { firstAdmin } from '#contract/local-server.ts';
import { appearance, wayToRun } from '../preferences.ts';

const text = z.string().max(16_384);
const none = z.tuple([]);

const apiRequest = z.strictObject({
  method: z.enum(['GET', 'POST', 'PUT', 'PATCH', 'DELETE']),
  path: text,
  body: z.unknown().optional(),
});

/** Types are gone at run time, and a compromised page could send anything. */
export const ARGUMENTS: { [Name in Channel]: z.ZodType<Parameters<Channels[Name]>> } = {
  request: z.tuple([apiRequest]),
  state: none,
  chooseWayToRun: z.tuple([wayToRun]),
  createFirstAdmin: z.tuple([firstAdmin]),
  sendCode: z.tuple([text, language]),
  verifyCode: z.tuple([text, text]),
  signInToDemo: z.tuple([z.enum(ROLES)]),
  beginSingleSignOn: z.tuple([language]),
  signOut: none,
  openExternal: z.tuple([text]),
  saveFile: z.tuple([text, z.instanceof(Uint8Array)]),
  saveDownload: z.tuple([text, text, apiRequest]),
  cancelDownload: z.tuple([text]),
  openFile: z.tuple([text]),
  showFile: z.tuple([text]),
  chooseReportFolder: none,
  chooseFolder: none,
  saveInFolder: z.tuple([text, text, z.instanceof(Uint8Array)]),
  printToPdf: none,
  exportSecretKey: none,
  restartServer: none,
  leaveServer: none,
  setAppearance: z.tuple([appearance]),
  background: none,
  setStayInTray: z.tuple([z.boolean()]),
  setStartAtLogin: z.tuple([z.boolean()]),
};
