import { config } from 'zod';

// Otherwise zod tries `new Function`, which the content security policy reports as a violation.
config({ jitless: true });
