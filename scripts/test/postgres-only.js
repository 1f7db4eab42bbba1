/**
 * The API tests that a whole run leaves to PostgreSQL, which is twice as quick. They tell long stories about rules that
 * no database changes. The embedded one still gets every call from `access.test.ts`, and each connector, job and upgrade.
 */
export const POSTGRES_ONLY = [
  'accounts/{roles,single-sign-on,tags,users}',
  'api/audited-writes',
  'connectors/sentinelone-{blind-spots,failures,threats}',
  'engine/{history,ledger,source-settings,worked-examples}',
  'features/{campaigns,disputes,fixes,own-sources,quest-completion,weight-history}',
  'outputs/{act-now,alert-delivery,dashboard,hotels,own-sources,report,webhook-events,who-counted}',
  'outputs/evidence-{own-sources,pack}',
].map((name) => `tests/api/${name}.test.ts`);
