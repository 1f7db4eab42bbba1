import { ensureAdmin } from '#server/accounts/first-admin.ts';
import { ADMIN_LINK_LIFE_MINUTES, issueAdminLink } from '#server/accounts/sign-in/admin-link.ts';
import { issueToken } from '#server/accounts/tokens/tokens.ts';
import { openServices } from '#server/host/open-services.ts';
import type { Command } from './command.ts';

const TOKEN_LIFE_DAYS = 90;

export const admin: Command = {
  name: 'admin',
  operand: 'EMAIL',
  flags: ['data'],
  summary: 'Create or re-enable an admin. The last line of output is an API token for them.',

  async run(settings, email) {
    const { services, close } = await openServices({ settings });
    const lines: string[] = [];
    try {
      const firstname = email.split('@')[0]?.slice(0, 100) || 'Admin';
      await services.db.transaction().execute(async (trx) => {
        const inside = { ...services, db: trx };
        const user = await ensureAdmin(inside, { email, firstname, lastname: 'Admin' });
        const request = {
          userId: user.id,
          kind: 'api',
          name: 'hotel-posture admin',
          lifeInDays: TOKEN_LIFE_DAYS,
        } as const;
        const { token } = await issueToken(inside, request);
        if (settings.signIn.ssoOnly) {
          lines.push(
            `To sign in without the provider, open this link once, within ${ADMIN_LINK_LIFE_MINUTES} minutes:`,
            await issueAdminLink(services, trx, user),
          );
        }
        lines.push(`${email} is an admin. This API token lasts ${TOKEN_LIFE_DAYS} days:`, token);
      });
    } finally {
      await close();
    }
    // After any line of the log, since scripts take the last one.
    console.log(lines.join('\n'));
  },
};
