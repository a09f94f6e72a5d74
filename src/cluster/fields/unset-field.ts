import { isList, isMapping } from '../../yaml/value';
import type { Scope } from '../cluster-node';
import type { Draft } from '../draft';
import { Refusal } from '../outcome';
import { putValue, removeLayer, replacedDepth } from './file-edits';
import { homesOf } from './homes';
import { live, mergedIn, placeOf, rawOf, type Layer } from './layers';
import type { Target } from './setting';
import { siteAt, sitesOf, type Probe, type Site } from './sites';
import { Vantage } from './vantage';

/** A parent this close to the top holds too much to be copied. */
const shallowestCopy = 3;

/** Takes keys away for a scope. reclass cannot delete a key, so an inherited one goes by replacing its parent. */
export function unsetField(draft: Draft, scope: Scope, targets: readonly Target[]): void {
  const vantage = Vantage.of(draft.project, scope);
  for (const site of sitesOf(vantage, targets, { follow: false })) {
    const inherited = site.probes.flatMap((probe) => inheritedLayers(vantage, probe)).at(-1);
    if (inherited) hideInherited(draft, vantage, site, inherited);
    else {
      const own = site.probes.flatMap(({ layers }) => layers.filter((layer) => vantage.ownsLayer(layer)));
      for (const layer of own) removeLayer(draft, layer);
    }
  }
}

/** What would be left of a key if the scope's files did not name it. */
function inheritedLayers(vantage: Vantage, { layers }: Probe): Layer[] {
  return live(
    layers.map((layer) =>
      vantage.ownsLayer(layer) ? { ...layer, raw: undefined, replaces: replacedDepth(layer) > 0 } : layer,
    ),
  );
}

function hideInherited(draft: Draft, vantage: Vantage, site: Site, inherited: Layer): void {
  if (site.probes.some(({ sample, layers }) => isList(rawOf(sample, layers)))) {
    for (const home of homesOf(draft, vantage, site, [])) putValue(draft, home, site.path, [], true);
    return;
  }
  const parent = siteAt(vantage, site.probes, site.path.slice(0, -1));
  if (parent.path.length < shallowestCopy) {
    const message = `${site.path.join(':')} is inherited, so it can be changed here but not removed.`;
    throw new Refusal(message, placeOf(vantage.project, inherited));
  }
  for (const home of homesOf(draft, vantage, parent, null)) {
    const { sample, layers } = home.probe;
    const raw = rawOf(sample, layers);
    const kept = new Map(isMapping(raw) ? raw : []);
    kept.delete(String(site.path.at(-1)));
    const mustReplace = layers.some((layer) => mergedIn(layer) !== home.file);
    putValue(draft, home, parent.path, kept, mustReplace);
    if (mustReplace && kept.size > 0) {
      draft.note(
        `reclass cannot remove an inherited key, so ${parent.path.join(':')} is now copied here without ` +
          `${site.path.at(-1)}, and no longer follows the original.`,
        { file: home.file, line: 1 },
      );
    }
  }
}
