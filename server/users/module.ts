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
import { route } from '#server/http/route.ts';
import { defineModule } from '#server/module.ts';
import { addUser, editUser, reinstateUser, removeUser } from './changes.ts';
import { readUser, readUsers } from './queries.ts';

export default defineModule({
  features: ['profile', 'undo-delete'],
  routes: ({ db, clock }) => [
    route(getMe, async ({ caller }) => ({ user: await readUser(db, caller.userId) })),
    route(updateMe, async ({ caller, body }) => ({ user: await editUser(db, caller.userId, body) })),

    route(listUsers, ({ query }) => readUsers(db, query)),
    route(getUser, async ({ params }) => ({ user: await readUser(db, params.pid) })),
    route(createUser, async ({ body }) => ({ user: await addUser({ db, clock }, body) })),
    route(updateUser, async ({ params, body }) => ({ user: await editUser(db, params.pid, body) })),
    route(restoreUser, async ({ params }) => ({ user: await reinstateUser(db, params.pid) })),
    route(deleteUser, async ({ params }) => {
      await removeUser({ db, clock }, params.pid);
      return {};
    }),
  ],
});
