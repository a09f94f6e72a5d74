import type { Draft } from '../../../edit/draft';
import { clusterSources, placeIn, walk } from '../../../edit/sources';
import { formatCidr, type Subnet } from '../../../net/subnet';
import { destinationKeys, destinationOf } from './routes';

/** Routes to the range, and nameserver lists that name the cluster DNS. Scripts are only pointed out. */
export function moveMentions(
  draft: Draft,
  from: Subnet,
  to: Subnet,
  moved: ReadonlyMap<string, string>,
): void {
  const { project } = draft;
  const range = formatCidr(from);
  for (const { file, parameters } of clusterSources(project)) {
    walk(parameters, ['parameters'], (value, path) => {
      const parent = String(path.at(-2)).replace(/^~/, '');
      if (parent === 'route' && destinationOf(value) === range) {
        for (const [key, text] of Object.entries(destinationKeys(to)))
          draft.edit(file, { set: [...path, key], value: text });
      } else if (typeof value === 'string') {
        const address = ['dns', 'name_servers'].includes(parent) ? moved.get(value) : undefined;
        if (address) draft.edit(file, { set: path, value: address });
        else if (value.includes(range) && range !== formatCidr(to)) {
          draft.note(
            `${path.slice(1).join(':')} still names ${range}. Change it by hand.`,
            placeIn(project, file, path),
          );
        }
      }
    });
  }
}
