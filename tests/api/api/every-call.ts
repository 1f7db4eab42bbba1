// Every call, written down apart from the server, in one file of `calls/` for each subject.
import { ALERTS_JOB } from '#server/outputs/alerts/raise.ts';
import type { TestServer } from '#tests/support/test-server.ts';
import { VENDORS } from './call-rules.ts';

const SUBJECTS = import.meta.glob('./calls/*.ts', { eager: true, import: 'default' });

/** By `METHOD /path`. `prepare` makes what the request needs, and gives the function that sends it. */
export function everyCall(server: TestServer) {
  const rules = Object.assign({}, ...Object.values(SUBJECTS).map((rulesOf) => rulesOf(server)));
  return Object.entries(rules).map(([name, { who, request, isAboutHotel }]) => {
    const [method, pattern] = name.split(' ');
    async function prepare(records, client) {
      const { path = pattern.replaceAll(/\{(\w+)\}/g, (_, field) => records.hotel[field]), body } =
        await request(records, client);
      return (query = '') => client.send(method, path + query, body);
    }
    return { name, method, who, isAboutHotel, isPublic: who.includes('nobody'), prepare };
  });
}

/** The POSTs that only read. */
const READING_POSTS = [
  'POST /dashboard/{pid}/forecast',
  'POST /dashboard/{pid}/plan',
  'POST /dashboard/download/report',
  'POST /api/weights/preview',
  'POST /api/custom/sources/{pid}/preview',
  'POST /api/custom/sources/{pid}/columns',
  'POST /evidence/pack',
  'POST /trends/board-report',
];

/** It only notes a time on the caller's session, twice a minute, so it leaves no audit entry. */
const ACTIVITY = 'POST /account/session/activity';

export const isWrite = ({ name, method, isPublic }) =>
  method !== 'GET' && !isPublic && !READING_POSTS.includes(name) && name !== ACTIVITY;

/** A call can start these, which would then write in the middle of a later test. */
export const waitForJobs = (server: TestServer) =>
  Promise.all([...VENDORS.map((slug) => server.admin.waitForSync(slug)), server.waitForJob(ALERTS_JOB)]);
