import { LARGEST_TABLE_BYTES } from '#contract/calls/imports.ts';
import { importUsers } from '#contract/calls/list-imports.ts';
import {
  createUser,
  deleteUser,
  getMe,
  getUser,
  listUsers,
  restoreUser,
  updateMe,
  updateUser,
} from '#contract/calls/users.ts';
import { importCounts } from '#server/api/audit/import-counts.ts';
import { readUpload } from '#server/api/http/files.ts';
import { route, type Route } from '#server/api/http/route.ts';
import { defineModule } from '#server/api/module.ts';
import type { Needs } from '#server/platform/services.ts';
import { addUser, editUser, reinstateUser, removeUser } from './changes.ts';
import { importUserFile } from './import.ts';
import { readUser, readUsers } from './queries.ts';

function userRoutes({ db, clock }: Needs<'db' | 'clock'>): Route[] {
  const state = ({ params }: { params: { pid: number } }) => readUser(db, params.pid);
  return [
    route(getMe, async ({ caller }) => ({ user: await readUser(db, caller.userId) })),
    route(updateMe, async ({ caller, body }) => ({ user: await editUser(db, caller.userId, body) }), {
      action: 'user-changed',
      state: ({ caller }) => readUser(db, caller.userId),
    }),

    route(listUsers, ({ query }) => readUsers(db, query)),
    route(getUser, async ({ params }) => ({ user: await readUser(db, params.pid) })),
    route(createUser, async ({ body }) => ({ user: await addUser({ db, clock }, body) }), {
      action: 'user-created',
      result: ({ user }) => user,
    }),
    route(updateUser, async ({ params, body }) => ({ user: await editUser(db, params.pid, body) }), {
      action: 'user-changed',
      state,
    }),
    route(deleteUser, ({ params }) => removeUser({ db, clock }, params.pid), {
      action: 'user-deleted',
      state,
    }),
    route(restoreUser, async ({ params }) => ({ user: await reinstateUser(db, params.pid) }), {
      action: 'user-restored',
      state,
    }),
    route(
      importUsers,
      async ({ body, query }) =>
        importUserFile({ db, clock }, await readUpload(body, LARGEST_TABLE_BYTES), query.dry_run),
      {
        action: 'users-imported',
        result: ({ created, ...answer }) => ({ ...importCounts(answer), created }),
      },
    ),
  ];
}

export default defineModule({ features: ['profile', 'undo-delete', 'list-imports'], routes: userRoutes });
