import { segmentsParam } from '../../project/racks';
import { patchOf } from '../../reclass/patched-map';
import { byIdentity } from '../../spec/by-identity';
import type { HostSpec } from '../../spec/node-spec';
import { cidrAt, itemPaths } from '../../spec/sourced';
import { entriesOf } from '../../yaml/plain';
import { dig, isMapping, type Value } from '../../yaml/value';

const suffix = segmentsParam('');

const segmentedIn = byIdentity((params) =>
  entriesOf(params).flatMap(([param]) => (param.endsWith(suffix) ? param.slice(0, -suffix.length) : [])),
);

export function readSegments(pillar: Value | undefined): HostSpec['segments'] {
  const params = dig(pillar, '_param');
  if (pillar === undefined || !isMapping(params)) return new Map();
  return new Map(
    patchOf(params)
      .flatMap(segmentedIn)
      .map((network) => [
        network,
        itemPaths(pillar, ['_param', segmentsParam(network)]).flatMap((path) => cidrAt(pillar, path) ?? []),
      ]),
  );
}
