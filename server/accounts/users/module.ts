import { isDeepStrictEqual } from 'node:util';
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
import { requireSession } from '#server/api/access/guard.ts';
import { refuseConflict } from '#server/api/http/conflicts.ts';
import { readUpload } from '#server/api/http/files.ts';
import { route, type Route } from '#server/api/http/route.ts';
import { defineModule } from '#server/api/module.ts';
import type { Needs } from '#server/platform/services.ts';
import type { SignInRules } from '#server/platform/settings/settings.ts';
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

/** Whoever can give an account to someone can sign in as them and make tokens, so only taking access away needs no session. */
const managingRoutes = (time: Time, rules: SignInRules): Route[] => [
  route(listUsers, ({ untagged, caller, tags, query }) =>
    readUsers(untagged.db, query, tags.length > 0 ? caller.hotels : undefined),
  ),
  route(getUser, async ({ untagged, params }) => ({ user: await readUser(untagged.db, params.pid) })),
  route(createUser, async ({ body, ...request }) => {
    requireSession(request.caller, rules);
    return { user: await createUserAs({ ...time, ...request }, body) };
  }),
  route(updateUser, ({ params: { pid }, body, ...request }) =>
    changeUserAs({ ...time, ...request }, pid, 'user-changed', async (trx) => {
      const changes = refuseConflict(await readUser(trx, pid), body);
      if (!isDeepStrictEqual(changes, { is_active: false })) requireSession(request.caller, rules);
      const { unlink_sign_on, ...fields } = changes;
      if (unlink_sign_on) await unlinkUser(trx, pid);
      return { user: await editUser({ ...time, db: trx }, pid, fields) };
    }),
  ),
  route(unlinkSignOn, ({ params: { pid }, ...request }) =>
    changeUserAs({ ...time, ...request }, pid, 'sign-on-unlinked', async (trx) => {
      requireSession(request.caller, rules);
      return { user: await unlinkUser(trx, pid) };
    }),
  ),
  route(deleteUser, ({ params: { pid }, ...request }) =>
    changeUserAs({ ...time, ...request }, pid, 'user-deleted', (trx) =>
      removeUser({ ...time, db: trx }, pid),
    ),
  ),
  route(restoreUser, ({ params: { pid }, ...request }) =>
    changeUserAs({ ...time, ...request }, pid, 'user-restored', async (trx) => {
      requireSession(request.caller, rules);
      return { user: await reinstateUser(trx, pid) };
    }),
  ),
  route(importUsers, async ({ body, query, ...request }) => {
    requireSession(request.caller, rules);
    return importUserFile({ ...time, ...request }, await readUpload(body, LARGEST_TABLE_BYTES), query);
  }),
];

export default defineModule({
  features: ['profile', 'undo-delete', 'list-imports', 'roles', 'unlink-sign-on'],
  routes: (services) => [...ownRoutes(services), ...managingRoutes(services, services.settings.signIn)],
});
