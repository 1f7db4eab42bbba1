import { heading, sample, showP95, timed } from '../figures.ts';
import { codeOf, LARGE_HOTEL } from '../groups.ts';
import type { Stage } from '../stage.ts';

const WARM_UP = { most: 5, shareMs: 500 };
const TIMES = { most: 40, shareMs: 3000 };

export async function measurePlans({ admin, group }: Stage) {
  const hotel = `/dashboard/${LARGE_HOTEL.number}`;
  const { total } = await admin.get(`/machines?limit=1&search=${codeOf(LARGE_HOTEL.number)}-`);
  if (total !== LARGE_HOTEL.agents)
    throw new Error(`The large hotel has ${total} machines. Build the data anew.`);

  const { fixes, overall } = await admin.get(`${hotel}/fixes`);
  const plan = (goal) => admin.post(`${hotel}/plan`, goal);
  const highest = (await plan({ target: 100 })).overall;
  heading(`Plans, for a hotel of ${total} machines with ${fixes.length} fixes`);

  const goals = {
    'Two hours': { minutes: 120 },
    'A working week': { minutes: 2400 },
    'A target half way to the highest score': { target: (overall + highest) / 2 },
    'The highest score': { target: 100 },
  };
  for (const [name, goal] of Object.entries(goals)) {
    const time = () => timed(() => plan(goal));
    await sample(time, WARM_UP);
    showP95(name, await sample(time, TIMES), group.targets.plan);
  }
}
