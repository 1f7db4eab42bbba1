import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TcpFrames } from '#server/connectors/fortinet/syslog/tcp-frames.ts';

const counted = (message) => `${Buffer.byteLength(message)} ${message}`;

function framesOf(text, chunkSize) {
  const bytes = Buffer.from(text);
  const reader = new TcpFrames();
  const frames = [];
  for (let at = 0; at < bytes.length; at += chunkSize) {
    frames.push(...reader.push(bytes.subarray(at, at + chunkSize)));
  }
  return [...frames, reader.end()].filter(Boolean).map(String);
}

test('messages come back whole, in either framing, wherever the reads are cut', () => {
  const message = fc
    .tuple(
      fc.constantFrom('<189>', 'date=', '2026-03-04T10:20:30Z ', '12: '),
      fc.string({ unit: fc.constantFrom('a', '7', ' ', 'é', '😀') }),
    )
    .map((parts) => parts.join(''));
  const framing = fc.constantFrom(
    counted,
    (text) => `${counted(text)}\n`,
    (text) => `${text}\n`,
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(message, framing)), fc.integer({ min: 1, max: 80 }), (sent, chunkSize) => {
      const stream = sent.map(([text, frame]) => frame(text)).join('');
      expect(framesOf(stream, chunkSize)).toEqual(sent.map(([text]) => text));
    }),
    { seed: 6587, numRuns: 500 },
  );
});

test('a counted message may hold a line feed', () => {
  expect(framesOf(counted('msg="one\ntwo"'), 5)).toEqual(['msg="one\ntwo"']);
});

test.each([1000, 1_000_000])('an overlong frame is reported once, in reads of %i bytes', (chunkSize) => {
  const long = 'x'.repeat(100_000);
  expect(framesOf(`${counted(long)}${counted('a')}${long}\nb\n`, chunkSize)).toEqual([
    'too-long',
    'a',
    'too-long',
    'b',
  ]);
});

test('the last line needs no line feed, but a counted message needs all its bytes', () => {
  expect(framesOf('a\nb', 9)).toEqual(['a', 'b']);
  expect(framesOf('10 short', 9)).toEqual(['cut-off']);
});
