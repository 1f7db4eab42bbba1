import type { TestServer } from '#tests/support/test-server.ts';
import { ADMIN, DATA_READERS, SIGNED_IN, by, csv, each, unique } from '../call-rules.ts';

const SOURCES = '/api/custom/sources';
const SETTINGS_READERS = ['admin', 'auditor'];

const below =
  (rest: string, bodyOf = (_records) => undefined) =>
  (records) => ({ path: `${SOURCES}/${records.source.pid}${rest}`, body: bodyOf(records) });

const results = ({ hotel, word }) =>
  csv('hotel,check,subject,passed', `${hotel.code},Course,${word} clerk,no`);

export default ({ admin }: TestServer) => ({
  ...each(by(SIGNED_IN), ['GET /api/custom/names', 'GET /api/custom/weights']),
  [`GET ${SOURCES}`]: by(SETTINGS_READERS),
  [`GET ${SOURCES}/{pid}`]: by(SETTINGS_READERS, below('')),
  [`GET ${SOURCES}/{pid}/results`]: by(DATA_READERS, below('/results')),

  [`POST ${SOURCES}`]: by(ADMIN, () => ({ body: { name: unique('Source') } })),
  [`PATCH ${SOURCES}/{pid}`]: by(
    ADMIN,
    below('', () => ({ stale_after_days: 60 })),
  ),
  [`POST ${SOURCES}/{pid}/preview`]: by(
    ADMIN,
    below('/preview', () => ({ api_scoring_weight: 90 })),
  ),
  [`DELETE ${SOURCES}/{pid}`]: by(ADMIN, async () =>
    below('')(await admin.post(SOURCES, { name: unique('Source') })),
  ),

  [`POST ${SOURCES}/{pid}/columns`]: by(ADMIN, below('/columns', results)),
  [`POST ${SOURCES}/{pid}/import`]: by(ADMIN, below('/import', results)),
  [`DELETE ${SOURCES}/{pid}/results/{hotel}`]: by(ADMIN, (records) =>
    below(`/results/${records.hotel.pid}`)(records),
  ),
});
