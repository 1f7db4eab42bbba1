import { defineModule } from '#server/engine/module.ts';
import { mailHandlers } from '#server/outputs/mail/handler.ts';
import { DECISION_MAIL, decisionMail } from './decision-mail.ts';
import { REMINDER_MAIL, reminderMail } from './reminder-mail.ts';
import { queueReminders } from './reminders.ts';

export default defineModule({
  isEnabled: ({ smtpUrl }) => Boolean(smtpUrl),
  eventHandlers: (services) => mailHandlers(services, [decisionMail(services), reminderMail(services)]),
  jobs: (services) => [
    {
      name: 'mail-attestations',
      schedule: '8-59/15 * * * *',
      async run() {
        await queueReminders(services);
        // Decisions first, since a rejection may be what brought a reminder on.
        await services.events.flush(DECISION_MAIL, { skipBackoff: true });
        await services.events.flush(REMINDER_MAIL, { skipBackoff: true });
      },
    },
  ],
});
