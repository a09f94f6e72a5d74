import type { Project } from '../../../project/project';
import type { Place } from '../../../reclass/files';
import { describeKey } from '../../../spec/describe-key';
import { entriesOf, textOf } from '../../../yaml/plain';
import { dig } from '../../../yaml/value';
import { clusterSources, placeIn } from '../../../edit/sources';

export interface Secret {
  /** Its name under `_param`. */
  readonly name: string;
  readonly value: string;
  readonly place: Place;
}

/** By a secret's name or path: another system checks it, so a new value would only lock the cluster out. */
export const foreignCredential =
  /openstack|cloudprovider|externaldns|keystone|registry|pull|(?<!kube[-_]|ha)proxy|ipmi|power|bmc|smtp|mail|ldap|slack|wireless|:client:|(?:api|access)_key|(?<![a-z])(?:aws|azure|gce|s3|github|gitlab|vsphere|vault)(?![a-z])/;

/** The secrets that the cluster's own classes spell out, and that it is free to choose. */
export function findSecrets(project: Project): Secret[] {
  return clusterSources(project).flatMap(({ file, parameters }) => {
    const params = dig(parameters, '_param');
    return entriesOf(params).flatMap(([name, raw]) => {
      if (!/password|token|secret/.test(name) || !describeKey(project.target.keys, ['_param', name])?.secret)
        return [];
      const value = textOf(raw) ?? '';
      const isHashed = name.endsWith('_hash') || dig(params, `${name}_hash`) !== undefined;
      if (isHashed || foreignCredential.test(name) || /(?<!\\)\$\{/.test(value)) return [];
      return [{ name, value, place: placeIn(project, file, ['parameters', '_param', name]) }];
    });
  });
}
