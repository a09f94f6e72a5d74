import type { Change } from '../../cluster/draft';

/** The changes that the page may make. */
export const changes = {} satisfies Record<string, Change<never>>;
