import { prepareTemplate } from './template.ts';
import { removeFolder, temporaryFolder } from './test-database.ts';

export default async function setup(project) {
  const folder = await temporaryFolder();
  await prepareTemplate(folder);
  project.provide('template', { folder });
  return () => removeFolder(folder);
}
