import type { Draft } from '../../../edit/draft';
import { resolveRaw } from '../../../edit/fields/layers';
import { readField } from '../../../edit/fields/read-field';
import { ScopedModel } from '../../../edit/fields/scoped-model';
import { writeField } from '../../../edit/fields/write-field';
import { originOf, paramsUsedBy, placeOf, walk } from '../../../edit/sources';
import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import type { Interface } from '../../../spec/interface';
import { childOf, type DeviceUse, type Key } from '../../../spec/key';
import { controlNodes, type FieldOptions, wholeCluster } from '../../../spec/setting';
import { entriesOf, textOf } from '../../../yaml/plain';
import { sameValue } from '../../../yaml/python';
import { dig, isMapping, type Path, type Value } from '../../../yaml/value';
import { interfacesKey } from '../read-interfaces';
import { addressingOf, interfaceKeys, interfacesOf, lowerDevices, pillarOf } from './host-interface';
import { dropNeedlessOverride, type Wiring, wiringsOf } from './wirings';

type Devices = readonly Interface[];

/** The raw value that a key should have for a wiring. */
export interface Wish extends Wiring {
  readonly path: Path;
  readonly value: Value;
  readonly options: FieldOptions;
}

const named = (all: Devices, name: string | undefined): Interface | undefined =>
  all.find((each) => each.name === name);

/** What a device is called after a change. An entry whose key was renamed has kept its place. */
export function newName(old: Devices, now: Devices, name: string): string {
  const index = old.findIndex((each) => each.name === name);
  const same = now.find(({ key }) => key === old[index]?.key);
  return (same ?? (old.length === now.length ? now[index] : undefined))?.name ?? name;
}

/** The device that has taken over from another: its address, or else its place in the stack. */
function successor(old: Devices, now: Devices, name: string): string {
  const gone = named(old, name);
  const address = addressingOf(gone);
  if (address && addressingOf(named(now, name)) === address) return name;
  const holder = now.find(
    (each) => address && addressingOf(each) === address && addressingOf(named(old, each.name)) !== address,
  );
  const owner = (all: Devices, member: string): Interface | undefined =>
    all.find((each) => each.type !== 'vlan' && lowerDevices(each).includes(member));
  const renamed = newName(old, now, name);
  const joined = owner(old, name) ? undefined : owner(now, name);
  const freed = now.find(
    (each) => gone && !named(now, renamed) && owner(old, each.name) === gone && !owner(now, each.name),
  );
  return (holder ?? joined ?? freed)?.name ?? renamed;
}

/** The keys of a pillar that their rows mark as naming a device. The interfaces' own links are left to `relink`. */
function deviceKeysIn(project: Project, scope: Scope): (DeviceUse & { path: Path })[] {
  const pillar = pillarOf(project, scope);
  const hasMark = ({ namesDevice, children = {}, each }: Key): boolean =>
    namesDevice !== undefined || [...Object.values(children), each ?? []].flat().some(hasMark);
  const below = (key: Key | undefined, path: Path): (DeviceUse & { path: Path })[] => {
    if (!key || !hasMark(key) || path.join() === interfacesKey.join()) return [];
    if (key.namesDevice)
      return key.namesDevice.isUsed?.(pillar) === false ? [] : [{ ...key.namesDevice, path }];
    const names = key.each
      ? entriesOf(dig(pillar, ...path)).map(([name]) => name)
      : Object.keys(key.children ?? {});
    return names.flatMap((name) => below(childOf(key, name), [...path, name]));
  };
  return below(project.target.keys, []).filter(({ path }) => textOf(dig(pillar, ...path)));
}

function deviceWishes(before: Project, after: Project, wiring: Wiring): Wish[] {
  const { scope } = wiring;
  const [old = [], now = []] = [before, after].map((project) => interfacesOf(project, scope));
  const pillar = pillarOf(before, scope);
  // A key may borrow the parameter that gives a NIC its name.
  const names = old.map(({ key }) => readField(before, scope, interfaceKeys(scope, key), { follow: false }));
  const options = { keep: paramsUsedBy(names.map(({ raw }) => raw ?? null)).map((each) => `_param:${each}`) };
  return deviceKeysIn(before, scope)
    .filter(({ isClusterWide }) => !isClusterWide || scope.kind === 'role')
    .map(({ path, user }) => {
      const name = textOf(dig(pillar, ...path)) ?? '';
      return { ...wiring, path, options, value: (user ? successor : newName)(old, now, name) };
    });
}

/** Writes each wish in the widest scope that shares it. */
export function writeWishes(draft: Draft, wishes: readonly Wish[]): void {
  const isGranted = ({ scope, path, value }: Wish): boolean => {
    const pillar = pillarOf(draft.project, scope);
    return isMapping(pillar) && textOf(dig(pillar, ...path)) === textOf(resolveRaw(pillar, value));
  };
  // What the roles agree on is changed where it is written, and only the rest becomes an override.
  const ofRoles = wishes.filter(({ scope }) => scope.kind === 'role');
  for (const wish of ofRoles) {
    const alike = ofRoles.filter(({ path }) => path.join() === wish.path.join());
    if (isGranted(wish) || !alike.every(({ value }) => sameValue(value, wish.value))) continue;
    const keys = alike.map(({ role, path }) => ({ role, path }));
    const { layers } = readField(draft.project, wholeCluster, keys, wish.options);
    if (layers.every(({ file }) => draft.project.isEditable(file)))
      writeField(draft, wholeCluster, keys, wish.value, wish.options);
  }
  for (const wish of wishes) {
    if (isGranted(wish)) continue;
    const { scope, path, value, options } = wish;
    writeField(draft, scope, [{ role: 'all', path }], value, options);
    dropNeedlessOverride(draft, scope, [{ role: 'all', path }], options);
  }
}

function askAboutStranded(draft: Draft, before: Project, wirings: readonly Wiring[]): void {
  const stranded = new Map<string, string[]>();
  const clusterWide = deviceKeysIn(before, controlNodes).filter(({ isClusterWide }) => isClusterWide);
  for (const { scope, role, who } of wirings) {
    const own = deviceKeysIn(before, scope).filter(({ isClusterWide }) => !isClusterWide);
    for (const { path, user, isClusterWide } of role === 'master' ? own : [...own, ...clusterWide]) {
      const nameIn = (project: Project): string | undefined =>
        textOf(dig(pillarOf(project, isClusterWide ? controlNodes : scope), ...path));
      const works = (project: Project): unknown =>
        addressingOf(named(interfacesOf(project, scope), nameIn(project)));
      if (!user || !works(before) || works(draft.project)) continue;
      const start = `${user} needs an address on ${nameIn(draft.project)}`;
      stranded.set(start, [...(stranded.get(start) ?? []), who]);
    }
  }
  for (const [start, whos] of stranded) draft.ask(`${start}, and will find none on ${whos.join(', ')}.`);
}

/** Commands and the like may name a device too, and only their author can tell what they should say. */
function noteMentions(draft: Draft, before: Project, { scope }: Wiring): void {
  const { project } = draft;
  const [old, now] = [interfacesOf(before, scope), interfacesOf(project, scope)];
  const gone = old.filter(({ name }) => !named(now, name)).map(({ name }) => name);
  const node = ScopedModel.of(project, scope).representatives[0]?.node;
  if (!node || gone.length === 0) return;
  walk(node.parameters, [], (value, path) => {
    const words = typeof value === 'string' ? value.split(/[^\w.-]+/) : [];
    const name = gone.find((each) => words.includes(each) || String(path.at(-1)).includes(`.${each}.`));
    if (name)
      draft.note(
        `${path.join(':')} still names ${name}. Change it by hand.`,
        placeOf(originOf(project, node, path)),
      );
    return !['_param', 'reclass'].includes(String(path[0]));
  });
}

/** After any change to interfaces, points each key that names a device at the one that it now means. */
export function followDevices(draft: Draft, before: Project): void {
  const after = draft.project;
  const wirings = wiringsOf(before, after);
  writeWishes(
    draft,
    wirings.flatMap((each) => deviceWishes(before, after, each)),
  );
  draft.project.target.followNetwork?.(draft, before);
  askAboutStranded(draft, before, wirings);
  for (const each of wirings) noteMentions(draft, before, each);
}
