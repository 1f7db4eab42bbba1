/**
 * The API tests that a whole run leaves to PostgreSQL, which is twice as quick. They tell long stories about rules that
 * no database changes. The embedded one still gets every call from `access.test.ts`, and each subject's main file.
 */
export const POSTGRES_ONLY = [
  'accounts/{roles,single-sign-on,tags}',
  'api/audited-writes',
  'connectors/sentinelone-{blind-spots,failures,threats}',
  'engine/{history,source-settings}',
  'features/{fixes,quest-completion,weight-history}',
  'outputs/{act-now,alert-delivery,dashboard,evidence-pack,hotels,report,webhook-events,who-counted}',
].map((name) => `tests/api/${name}.test.ts`);
