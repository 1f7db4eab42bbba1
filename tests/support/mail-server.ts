import { once } from 'node:events';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';

/** A real SMTP server on loopback. A message is in `received` before its sender is told that it was taken. */
export async function startMailServer() {
  const received = [];
  const state = { isDown: false, refused: [] as string[] };
  const smtp = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 1,
    onConnect: (_session, done) => done(state.isDown ? new Error('Down for maintenance') : undefined),
    onRcptTo: ({ address }, _session, done) =>
      done(state.refused.includes(address) ? new Error('No such mailbox') : undefined),
    onData(stream, { envelope }, done) {
      simpleParser(stream, (error, mail) => {
        received.push({ ...mail, recipients: envelope.rcptTo.map(({ address }) => address) });
        done(error);
      });
    },
  });
  await once(smtp.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `smtp://127.0.0.1:${smtp.server.address().port}`,
    received,
    state,
    mailsTo: (address: string) => received.filter((mail) => mail.recipients.includes(address)),
    stop: () => new Promise((resolve) => smtp.close(resolve)),
  };
}
