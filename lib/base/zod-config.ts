import { z } from 'zod';

// zod tries `new Function` when it builds its first object schema, and a content security policy reports that as a
// violation. Pages and workers have a `location`; Node has none, and keeps the faster parser.
if ('location' in globalThis) z.config({ jitless: true });
