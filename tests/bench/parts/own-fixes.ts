import { MOST_CHECKS } from '#contract/calls/own-sources.ts';
import { heading, sample, showP95, timed } from '../figures.ts';
import { codeOf, LARGE_HOTEL } from '../groups.ts';
import type { Stage } from '../stage.ts';

const WARM_UP = { most: 3, shareMs: 300 };
const TIMES = { most: 20, shareMs: 1500 };
const FAILED_EACH = 40;

const checks = Array.from({ length: MOST_CHECKS }, (_, nth) => ({
  name: `Check ${nth}`,
  kind: nth % 2 ? 'open' : 'share',
  awareness: 1 + (nth % 7),
}));

const rowsOf = ({ name, kind }) =>
  Array.from({ length: FAILED_EACH }, (_, nth) => ({
    hotel: codeOf(LARGE_HOTEL.number),
    check: name,
    subject: `Person ${nth}`,
    ...(kind === 'share' && { passed: 'no' }),
  }));

/** The source is deleted afterwards, so that later parts measure the same group. */
export async function measureOwnFixes({ admin }: Stage) {
  const hotel = `/dashboard/${LARGE_HOTEL.number}`;
  const { source } = await admin.post('/api/custom/sources', { name: 'Many checks', checks });
  const path = `/api/custom/sources/${source.pid}`;
  try {
    await admin.post(`${path}/import`, Buffer.from(JSON.stringify(checks.flatMap(rowsOf))));
    const { fixes } = await admin.get(`${hotel}/fixes`);
    const ids = fixes.filter((fix) => fix.source === source.id).map(({ id }) => id);
    if (ids.length !== MOST_CHECKS * FAILED_EACH) throw new Error(`The file gave ${ids.length} fixes`);
    heading(`A hotel with ${fixes.length} fixes, ${ids.length} of them in ${MOST_CHECKS} own checks`);

    const calls = {
      'The fix list': () => admin.get(`${hotel}/fixes`),
      'A forecast of them all': () => admin.post(`${hotel}/forecast`, { ids }),
      'A plan for two hours': () => admin.post(`${hotel}/plan`, { minutes: 120 }),
      'A plan for the highest score': () => admin.post(`${hotel}/plan`, { target: 100 }),
      "Findings, by a check's name": () => admin.get('/findings?limit=50&search=Check 7'),
    };
    for (const [name, call] of Object.entries(calls)) {
      await sample(() => timed(call), WARM_UP);
      showP95(name, await sample(() => timed(call), TIMES));
    }
  } finally {
    await admin.delete(path);
  }
}
