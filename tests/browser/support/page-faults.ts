import type { BrowserContext } from '@playwright/test';

/** Chromium logs every refused call, such as the 401 before sign-in. What the page then does is for the test. */
const isRefusedCall = (text: string, url: string) =>
  text.startsWith('Failed to load resource') && url.includes('/v1/');

/** Collects uncaught errors, console errors and content security policy violations from a context's pages. */
export async function watchPageFaults(context: BrowserContext) {
  const faults: string[] = [];
  const allowed: RegExp[] = [];

  context.on('weberror', (thrown) => faults.push(thrown.error().stack ?? thrown.error().message));
  context.on('console', (message) => {
    const { url } = message.location();
    if (message.type() === 'error' && !isRefusedCall(message.text(), url))
      faults.push(`${message.text()} (${url})`);
  });
  // A violation that the page catches, such as a probe for `eval`, is not logged by the browser.
  await context.addInitScript(() =>
    addEventListener('securitypolicyviolation', ({ violatedDirective, blockedURI, sourceFile }) =>
      console.error(`Content security policy: ${violatedDirective} blocked ${blockedURI} in ${sourceFile}`),
    ),
  );

  return {
    /** For a test that causes such a fault on purpose. */
    allow: (pattern: RegExp) => void allowed.push(pattern),
    unexpected: () => faults.filter((fault) => !allowed.some((pattern) => pattern.test(fault))),
  };
}
