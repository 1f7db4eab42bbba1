import { startPostgres } from './postgres.ts';
import { prepareTemplate } from './template.ts';
import { runOnPostgres, TEMPLATE_DATABASE, urlOfDatabase } from './test-database.ts';

export default async function setup(project) {
  const postgres = await startPostgres();
  try {
    await runOnPostgres(postgres.url, `create database ${TEMPLATE_DATABASE}`);
    await prepareTemplate(postgres.folder, {
      POSTURE_DATABASE_URL: urlOfDatabase(postgres.url, TEMPLATE_DATABASE),
    });
  } catch (error) {
    await postgres.stop();
    throw error;
  }
  project.provide('template', { postgresUrl: postgres.url });
  return () => postgres.stop();
}
