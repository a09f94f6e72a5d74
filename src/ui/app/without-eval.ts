import { config } from 'zod/mini';

// Or else zod tests for eval as soon as a schema is made, which the page's policy forbids.
config({ jitless: true });
