import { quoted } from '../../edit/names';
import { groupBy } from '../../spec/group-by';
import { roleNamed, roles } from './columns';
import { skip, type TableRow, type Unread } from './table';

// NetBox's export of devices lists all that stands in a site's racks, and its roles are the site's own words.

const idleStatus = /^(decommissioning|failed|inventory)$/i;
const kubernetes = /\b(k8s|kube(rnetes)?|workers?)\b/;

/** Whether these are the titles of NetBox's table of devices, of which a user may have hidden a few. */
export function isFromNetBox(titles: readonly string[]): boolean {
  const has = (title: string): boolean => titles.some((each) => each.toLowerCase() === title);
  const telling = ['status', 'tenant', 'site', 'manufacturer', 'type'].filter(has);
  return has('name') && has('role') && telling.length >= 3;
}

/** Why one of its own columns is left out, even if it mentions an address or a role. */
export function netBoxReason(title: string): string | undefined {
  if (/^(status|tags|site|location)$/i.test(title))
    return 'It serves only to find the nodes and their racks.';
  return /^(description|comments|type|platform|cluster|tenant)$/i.test(title)
    ? 'It is NetBox’s own.'
    : undefined;
}

/** The role in words such as `Kubernetes GPU Worker` or `prod-k8s-master`. An `SDN Controller` has none. */
function roleAmong(text: string): string | undefined {
  const words = text.toLowerCase().replace(/[^a-z\d]+/g, ' ');
  const named = kubernetes.test(words) ? words.split(' ').map(roleNamed) : [];
  return roleNamed(text) ?? roles.find((role) => named.includes(role));
}

type CellOf = (row: TableRow, title: string) => string;

/** A rack's name is its own only within its site and location, so those tell two of one name apart. */
function withDistinctRacks(rows: readonly TableRow[], cellOf: CellOf): TableRow[] {
  const nodes = rows.filter(({ unread, values }) => !unread && values.rack);
  const telling = new Map(
    [...groupBy(nodes, ({ values }) => values.rack)].map(([rack, members]) => [
      rack,
      ['site', 'location'].filter((title) => new Set(members.map((row) => cellOf(row, title))).size > 1),
    ]),
  );
  return rows.map((row) => {
    const places = telling.get(row.values.rack)?.map((title) => cellOf(row, title).toLowerCase()) ?? [];
    if (places.length === 0) return row;
    return { ...row, values: { ...row.values, rack: [...places, row.values.rack].join(' ').trim() } };
  });
}

/** Tells a cluster's nodes from the other devices, by their status, their role and their tags. */
export function readDevices(rows: readonly TableRow[], titles: readonly string[]): TableRow[] {
  const indexes = new Map(titles.map((title, index) => [title.toLowerCase(), index]));
  const cellOf: CellOf = ({ cells }, title) => cells[indexes.get(title) ?? -1] ?? '';
  const roleOf = (row: TableRow): string | undefined => {
    const tagged = cellOf(row, 'tags')
      .split(',')
      .map((tag) => roleAmong(tag.trim()));
    return roleAmong(row.values.role ?? '') ?? roles.find((role) => tagged.includes(role));
  };
  const live = rows.filter(({ unread }) => unread?.action !== 'skip');
  const namesComputes = live.some((row) => roleOf(row) === 'compute');

  function leftOut(row: TableRow): Unread | undefined {
    const [status, role] = [cellOf(row, 'status'), cellOf(row, 'role')];
    if (idleStatus.test(status)) return skip(`Its status is ${quoted(status)}.`);
    if (/^(unnamed device)?$/.test(row.hostname)) return skip('It has no name.');
    // With no compute node marked as one, a plain server is taken for one.
    if (roleOf(row) || (!row.values.role && !namesComputes)) return undefined;
    return skip(`Its role, ${quoted(role)}, and its tags name neither control nor compute.`);
  }

  const judged = rows.map((row) => {
    if (row.isConfirmed || row.unread?.action === 'skip') return row;
    // A row that is cut or shifted keeps its error, since its cells are not under their titles.
    if (row.unread && row.hostname && row.unread.action === 'error') return row;
    const unread = leftOut(row);
    return unread ? { ...row, unread } : { ...row, values: { ...row.values, role: roleOf(row) ?? '' } };
  });
  return withDistinctRacks(judged, cellOf);
}
