import { sameValue } from '../../yaml/python';
import { isList, type Value } from '../../yaml/value';
import type { Scope } from '../cluster-node';
import type { Draft } from '../draft';
import { Refusal } from '../outcome';
import { putValue } from './file-edits';
import { homesOf } from './homes';
import { rawOf } from './layers';
import type { FollowOptions, Target } from './setting';
import { sitesOf, type Site } from './sites';
import { Vantage } from './vantage';
import { writeList } from './write-list';

/**
 * Gives keys a value for a scope. The value is raw: pass a user's text through `escapeReferences`.
 * A list replaces the merged list, and a mapping is merged into what other classes give.
 */
export function writeField(
  draft: Draft,
  scope: Scope,
  targets: readonly Target[],
  value: Value,
  options: FollowOptions = {},
): void {
  const vantage = Vantage.of(draft.project, scope);
  const sites = sitesOf(vantage, targets, options);
  if (sites.length === 0) throw new Refusal('No node here has this setting.');
  for (const site of sites) {
    if (isList(value)) writeList(draft, vantage, site, value, options);
    else writeSite(draft, vantage, site, value);
  }
}

function writeSite(draft: Draft, vantage: Vantage, site: Site, value: Value): void {
  if (site.probes.every(({ sample, layers }) => sameValue(rawOf(sample, layers), value))) return;
  for (const home of homesOf(draft, vantage, site, value)) putValue(draft, home, site.path, value);
}
