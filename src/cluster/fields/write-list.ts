import { textOf } from '../../yaml/plain';
import { sameValue } from '../../yaml/python';
import { isList, type Value } from '../../yaml/value';
import type { Draft } from '../draft';
import { putValue, removeLayer } from './file-edits';
import { homesOf, type Home } from './homes';
import { live, rawOf, type Layer } from './layers';
import type { Sample } from './sample';
import { referenceIn, resolveRaw } from './raw-value';
import type { FollowOptions } from './setting';
import { sitesOf, type Site } from './sites';
import type { Vantage } from './vantage';

function itemsOf(sample: Sample, layers: readonly Layer[]): readonly Value[] {
  const raw = rawOf(sample, layers);
  return isList(raw) ? raw : [];
}

/** Lists add up across classes, so a file gets only its own share, and `~` only where that cannot do. */
export function writeList(
  draft: Draft,
  vantage: Vantage,
  site: Site,
  items: readonly Value[],
  options: FollowOptions,
): void {
  const [first] = site.probes;
  if (!first) return;
  const present = itemsOf(first.sample, first.layers);
  const wanted = keepReferences(first.sample, present, items);
  if (site.probes.every(({ sample, layers }) => sameValue(rawOf(sample, layers), wanted))) return;
  if (options.follow !== false && writeItemParameter(draft, vantage, site, present, wanted)) return;
  for (const home of homesOf(draft, vantage, site, wanted)) writeShare(draft, vantage, site, home, wanted);
}

/** An item that stays keeps its `${…}`. */
function keepReferences({ node }: Sample, present: readonly Value[], items: readonly Value[]): Value[] {
  const textOn = (raw: Value): string | undefined => textOf(resolveRaw(node.parameters, raw));
  return items.map((item) => {
    const text = referenceIn(item) ? undefined : textOn(item);
    return (text === undefined ? undefined : present.find((raw) => textOn(raw) === text)) ?? item;
  });
}

/** Where one item changes and it is a parameter of the scope's own, the parameter changes. */
function writeItemParameter(
  draft: Draft,
  vantage: Vantage,
  site: Site,
  present: readonly Value[],
  wanted: readonly Value[],
): boolean {
  const changed = wanted.flatMap((item, index) => (sameValue(item, present[index]) ? [] : [{ item, index }]));
  const [change] = changed;
  const path = change && referenceIn(present[change.index]);
  if (!change || path?.[0] !== '_param' || changed.length > 1 || wanted.length !== present.length)
    return false;
  const targets = site.probes.flatMap(({ sample: { role } }) => (role === 'other' ? [] : [{ role, path }]));
  const tops = sitesOf(vantage, targets, { follow: false }).flatMap(({ probes }) =>
    probes.map(({ layers }) => layers.at(-1)),
  );
  const isPlain = !/^(cluster_(name|domain)|.*address)$/.test(String(path[1]));
  const own = tops.filter((top): top is Layer => top !== undefined && vantage.ownsLayer(top));
  if (!isPlain || own.length === 0 || own.length < tops.length) return false;
  for (const top of own) draft.edit(top.file, { set: top.sourcePath, value: change.item });
  return true;
}

function writeShare(draft: Draft, vantage: Vantage, site: Site, home: Home, wanted: readonly Value[]): void {
  const { sample, layers } = home.probe;
  const shareBetween = (before: readonly Layer[], after: readonly Layer[]): Value[] | undefined => {
    const [head, tail] = [itemsOf(sample, before), itemsOf(sample, after)];
    const share = wanted.slice(head.length, Math.max(0, wanted.length - tail.length));
    return sameValue([...head, ...share, ...tail], wanted) ? share : undefined;
  };
  const merging = live(layers);
  for (const [index, layer] of [...merging.entries()].reverse()) {
    const share = vantage.ownsLayer(layer) && shareBetween(merging.slice(0, index), merging.slice(index + 1));
    if (!share) continue;
    if (share.length === 0 && merging.length > 1 && !layer.replaces) removeLayer(draft, layer);
    else draft.edit(layer.file, { set: layer.sourcePath, value: share });
    return;
  }
  const isListSoFar = merging.length === 0 || isList(rawOf(sample, merging));
  const hasShare = merging.some((layer) => (layer.referredBy ?? layer.file) === home.file);
  const added = isListSoFar && !hasShare ? shareBetween(merging, []) : undefined;
  putValue(draft, home, site.path, added ?? wanted, !added);
}
