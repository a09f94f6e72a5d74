import type { FileOrigin } from '../../project/list-files';

/** Why a file is read-only. The user's own have no entry. */
export const originLabels: Partial<Record<FileOrigin, { badge: string; reason: string }>> = {
  lent: { badge: 'lent', reason: 'This file is lent by another repository, and is not in the download.' },
  'stand-in': {
    badge: 'stand-in',
    reason: 'This bundled class stands in for one that the model lacks, and is not in the download.',
  },
  derived: {
    badge: 'derived',
    reason: 'This is what the Salt master would write for the node. Change its declaration instead.',
  },
  link: { badge: 'link', reason: 'This path leads through a symbolic link. Edit the file that it shows.' },
};
