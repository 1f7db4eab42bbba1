import { DECIDERS, SIGNED_IN, by, at, unique } from '../call-rules.ts';

export default () => ({
  'GET /tasks': by(SIGNED_IN),
  'GET /tasks/{pid}': at(SIGNED_IN, ({ task }) => ({ path: `/tasks/${task.pid}` })),
  'GET /dashboard/{pid}/assignees': at(DECIDERS),
  'POST /tasks': at(DECIDERS, ({ taskRequest }) => ({ body: taskRequest() })),
  'PATCH /tasks/{pid}': at(DECIDERS, ({ task, word }) => ({
    path: `/tasks/${task.pid}`,
    body: { note: unique(word) },
  })),
  'POST /tasks/{pid}/cancel': at(DECIDERS, async ({ fresh }) => ({
    path: `/tasks/${(await fresh.task()).pid}/cancel`,
  })),
  'POST /tasks/{pid}/comments': at([...DECIDERS, 'manager'], ({ task, word }) => ({
    path: `/tasks/${task.pid}/comments`,
    body: { text: word },
  })),
  'POST /tasks/{pid}/claims': at([...DECIDERS, 'manager'], ({ task }) => ({
    path: `/tasks/${task.pid}/claims`,
    body: { finding_ids: [task.findings[0].id] },
  })),
});
