import { cpSync } from 'node:fs';
import { openEmbedded } from '#server/platform/database/embedded.ts';
import { prepareTemplate } from './template.ts';
import { removeFolder, temporaryFolder } from './test-database.ts';

export default async function setup(project) {
  const [blank, folder] = [await temporaryFolder(), await temporaryFolder()];
  await (await openEmbedded(blank)).close();
  cpSync(blank, folder, { recursive: true });
  await prepareTemplate(folder);
  project.provide('template', { folder, blank });
  return () => Promise.all([blank, folder].map(removeFolder));
}
