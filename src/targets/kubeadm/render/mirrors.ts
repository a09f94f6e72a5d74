import type { PillarKey } from '../../../spec/pillar-key';
import { itemsIn, type Reading, wellFormed } from './reading';

const mirrorNames = ['images', 'charts', 'kubernetes', 'docker', 'downloads'] as const;

/** Its URL, without a slash at the end. */
export function mirrorOf(reading: Reading, name: (typeof mirrorNames)[number]): PillarKey | undefined {
  const key = wellFormed(reading.key(`kubeadm:firewall:mirrors:${name}`));
  return key?.withValue(key.text().replace(/\/+$/, ''));
}

/** The lines of sources.list that replace the machine's own. */
export function systemSources(reading: Reading): PillarKey[] {
  return itemsIn(reading.key('kubeadm:firewall:mirrors:system')).flatMap((key) => wellFormed(key) ?? []);
}

/** Each is or holds the URL of a mirror. */
export function mirrorUrls(reading: Reading): PillarKey[] {
  return [...mirrorNames.flatMap((name) => mirrorOf(reading, name) ?? []), ...systemSources(reading)];
}
