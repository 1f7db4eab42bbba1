import { randomUUID } from 'node:crypto';
import { cpSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import pg from 'pg';

export const TEST_SECRET_KEY = 'a-key-for-tests-only-0123456789abcdef';

/** Where a migrated, empty database waits to be copied. `blank` holds one that was never migrated. */
export type Template = { folder: string; blank?: string } | { postgresUrl: string };

export const TEMPLATE_DATABASE = 'posture_template';

export const temporaryFolder = () => mkdtemp(path.join(tmpdir(), 'posture-test-'));
export const removeFolder = (folder: string) => rm(folder, { recursive: true, force: true, maxRetries: 3 });

export const urlOfDatabase = (serverUrl: string, name: string) => new URL(`/${name}`, serverUrl).href;

export async function runOnPostgres(url: string, statement: string) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(statement)).rows;
  } finally {
    await client.end();
  }
}

/** A data folder and the settings for a database of its own: a copy of the template, else a new embedded one. */
export async function createTestDatabase(template?: Template) {
  const dataDir = await temporaryFolder();
  const env: Record<string, string> = { POSTURE_SECRET_KEY: TEST_SECRET_KEY };

  if (template && 'postgresUrl' in template) {
    const name = `test_${randomUUID().replaceAll('-', '')}`;
    await runOnPostgres(template.postgresUrl, `create database ${name} template ${TEMPLATE_DATABASE}`);
    env.POSTURE_DATABASE_URL = urlOfDatabase(template.postgresUrl, name);
  } else if (template) {
    // For 1,300 small files this takes a quarter of the CPU time of `cp`.
    cpSync(template.folder, dataDir, { recursive: true });
  }
  return { dataDir, env, remove: () => removeFolder(dataDir) };
}

/** Of the template's kind but never migrated, as a backup from an earlier version needs it. */
export async function createBlankDatabase(template: Template) {
  if ('folder' in template)
    return createTestDatabase(template.blank ? { folder: template.blank } : undefined);
  const database = await createTestDatabase(template);
  await runOnPostgres(database.env.POSTURE_DATABASE_URL, 'drop schema public cascade; create schema public');
  return database;
}
