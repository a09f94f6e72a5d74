import { specReader } from '../../spec/node-reader';
import type { HostSpec } from '../../spec/node-spec';
import { hostReaders } from './read-host';

/** The machine's part of the spec, for the renderers that a target's own reader builds on. */
export const readHost = specReader<HostSpec>(hostReaders);
