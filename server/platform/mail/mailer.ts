import { createTransport } from 'nodemailer';

const TIMEOUT_MS = 8000;

/** Plain text only, so that nothing a user or vendor wrote can become markup. */
export interface Mail {
  to: string;
  subject: string;
  text: string;
  attachments?: { filename: string; content: Buffer; contentType: string }[];
}

export interface Mailer {
  send(mail: Mail): Promise<void>;
  /** Connects and signs in without sending anything. */
  verify(): Promise<void>;
}

export function createMailer(smtpUrl: string, from: string): Mailer {
  const url = new URL(smtpUrl);
  for (const timeout of ['connectionTimeout', 'greetingTimeout', 'socketTimeout']) {
    if (!url.searchParams.has(timeout)) url.searchParams.set(timeout, String(TIMEOUT_MS));
  }
  const transport = createTransport(url.href, { from });

  return {
    async send({ to, ...mail }) {
      await transport.sendMail({ ...mail, to: { name: '', address: to } });
    },
    async verify() {
      await transport.verify();
    },
  };
}
