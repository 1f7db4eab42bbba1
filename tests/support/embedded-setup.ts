import { cpSync, existsSync, renameSync } from 'node:fs';
import path from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { SHORT_LIVED_FLAGS } from './node-flags.ts';
import { removeFolder, temporaryFolder } from './test-database.ts';

const templateIn = (parent: string) => ({
  blank: path.join(parent, 'blank'),
  folder: path.join(parent, 'migrated'),
});

async function makeTemplate(parent: string) {
  for (const flag of SHORT_LIVED_FLAGS) setFlagsFromString(flag);
  // Loading the server takes seconds, which a suite that finds a template is spared.
  const { openEmbedded } = await import('#server/platform/database/embedded.ts');
  const { prepareTemplate } = await import('./template.ts');
  const { blank, folder } = templateIn(parent);
  await (await openEmbedded(blank)).close();
  cpSync(blank, folder, { recursive: true });
  await prepareTemplate(folder);
}

/** The suites of one `npm test` share the first template that is finished. */
export default async function setup(project) {
  const own = await temporaryFolder();
  const shared = path.join(process.env.TEST_RUN_FOLDER ?? own, 'template');
  if (!existsSync(shared)) {
    const draft = path.join(own, 'draft');
    await makeTemplate(draft);
    try {
      renameSync(draft, shared);
    } catch (error) {
      if (!existsSync(shared)) throw error;
    }
  }
  project.provide('template', templateIn(shared));
  return () => removeFolder(own);
}
