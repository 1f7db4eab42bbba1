import { LARGEST_TABLE_BYTES } from '#contract/calls/imports.ts';
import { importUsers } from '#contract/calls/list-imports.ts';
import {
  createUser,
  deleteUser,
  getMe,
  getUser,
  listUsers,
  restoreUser,
  unlinkSignOn,
  updateMe,
  updateUser,
} from '#contract/calls/users.ts';
import { permissionsOf } from '#contract/roles.ts';
import { refuseConflict } from '#server/api/http/conflicts.ts';
import { readUpload } from '#server/api/http/files.ts';
import { route, type Route } from '#server/api/http/route.ts';
import { defineModule } from '#server/api/module.ts';
import type { Needs } from '#server/platform/services.ts';
import { changeUsers, editUser, reinstateUser, removeUser, unlinkUser } from './changes.ts';
import { importUserFile } from './import.ts';
import { changeUserAs, createUserAs } from './manage.ts';
import { readMe, readUser, readUsers } from './queries.ts';

type Time = Needs<'clock' | 'calendar'>;

const ownRoutes = (time: Time): Route[] => [
  route(getMe, async ({ db, caller }) => ({
    user: await readMe(db, caller.userId),
    permissions: permissionsOf(caller.role),
  })),
  route(updateMe, ({ db, caller, body, audit }) =>
    changeUsers(db, async (trx) => {
      const before = await readUser(trx, caller.userId);
      const user = await editUser({ ...time, db: trx }, caller.userId, refuseConflict(before, body));
      await audit.record(trx, { action: 'user-changed', hotels: [], before, after: user });
      return { user: await readMe(trx, caller.userId) };
    }),
  ),
];

const managingRoutes = (time: Time): Route[] => [
  route(listUsers, ({ untagged, caller, tags, query }) =>
    readUsers(untagged.db, query, tags.length > 0 ? caller.hotels : undefined),
  ),
  route(getUser, async ({ untagged, params }) => ({ user: await readUser(untagged.db, params.pid) })),
  route(createUser, async ({ body, ...request }) => ({
    user: await createUserAs({ ...time, ...request }, body),
  })),
  route(updateUser, ({ params: { pid }, body, ...request }) =>
    changeUserAs({ ...time, ...request }, pid, 'user-changed', async (trx) => {
      const { unlink_sign_on, ...fields } = refuseConflict(await readUser(trx, pid), body);
      if (unlink_sign_on) await unlinkUser(trx, pid);
      return { user: await editUser({ ...time, db: trx }, pid, fields) };
    }),
  ),
  route(unlinkSignOn, ({ params: { pid }, ...request }) =>
    changeUserAs({ ...time, ...request }, pid, 'sign-on-unlinked', async (trx) => ({
      user: await unlinkUser(trx, pid),
    })),
  ),
  route(deleteUser, ({ params: { pid }, ...request }) =>
    changeUserAs({ ...time, ...request }, pid, 'user-deleted', (trx) =>
      removeUser({ ...time, db: trx }, pid),
    ),
  ),
  route(restoreUser, ({ params: { pid }, ...request }) =>
    changeUserAs({ ...time, ...request }, pid, 'user-restored', async (trx) => ({
      user: await reinstateUser(trx, pid),
    })),
  ),
  route(importUsers, async ({ body, query, ...request }) =>
    importUserFile({ ...time, ...request }, await readUpload(body, LARGEST_TABLE_BYTES), query),
  ),
];

export default defineModule({
  features: ['profile', 'undo-delete', 'list-imports', 'roles', 'unlink-sign-on'],
  routes: (services) => [...ownRoutes(services), ...managingRoutes(services)],
});
