import type { RuleProblem } from '../../../findings/rule';
import { byIdentity } from '../../../spec/by-identity';
import { entriesOf, textOf } from '../../../yaml/plain';
import { isTruthy, pythonStr } from '../../../yaml/python';
import { dig, Float, isList, isMapping, type Mapping, type Value } from '../../../yaml/value';
import {
  dockerdKeys,
  dockerdRefusals,
  dockerEffect,
  type DockerVersions,
} from '../../programs/dockerd/dockerd-refusals';
import { refusalProblem, refusalUnder, type UpstreamRefusal } from '../../programs/refusal';
import { anyDocker } from '../keys/docker-keys';

const saltDockerKeys = dockerdKeys(anyDocker);

export const optionsPath = ['docker', 'host', 'options'];

function versionsIn(packages: Value | undefined): DockerVersions {
  for (const each of isList(packages) ? packages : []) {
    const [, major, minor] =
      /^docker(?:-engine|-ce|\.io)=(?:\d+:)?(\d+)\.(\d+)/.exec(textOf(each) ?? '') ?? [];
    const version = Number(major) * 100 + (Number(major) >= 23 ? 0 : Number(minor));
    if (major) return [version, version];
  }
  return anyDocker;
}

/** How the formula fails to write an option as it is, if it does. */
export function lossOf(name: string, value: Value): 'nested' | 'quoted' | 'dropped' | undefined {
  const type = saltDockerKeys.get(name);
  const inner = isList(value) ? value : entriesOf(value).map(([, item]) => item);
  if (inner.some((item) => isList(item) || isMapping(item) || type === 'map bool')) return 'nested';
  if (type === 'int' && typeof value === 'string') return 'quoted';
  const isDropped =
    value === null || value instanceof Float || (typeof value === 'number' && value !== 0 && value !== 1);
  return isDropped ? 'dropped' : undefined;
}

/** The options as dockerd gets them. One that the formula garbles has its own rule, and only its name is left. */
function writtenOptions(host: Value): Mapping {
  const options = new Map<string, Value>();
  for (const [name, value] of entriesOf(dig(host, 'options'))) {
    if (lossOf(name, value)) options.set(name, null);
    else if (isMapping(value))
      options.set(name, new Map([...value].map(([key, item]) => [key, pythonStr(item)])));
    else options.set(name, isList(value) ? value.map((item) => pythonStr(item)) : value);
  }
  if (dig(host, 'experimental') === true && !options.has('experimental')) options.set('experimental', true);
  return options;
}

const hostRefusals = byIdentity((host): UpstreamRefusal[] => {
  if (!isTruthy(dig(host, 'enabled'))) return [];
  const isWritten = ({ path: [name = ''] }: UpstreamRefusal): boolean => {
    const value = dig(host, 'options', name);
    return value !== undefined && lossOf(String(name), value) !== 'dropped';
  };
  return [...dockerdRefusals(writtenOptions(host), versionsIn(dig(host, 'pkgs')))]
    .filter(isWritten)
    .map((refusal) => refusalUnder(optionsPath, refusal));
});

export const dockerRefusals = (pillar: Value): UpstreamRefusal[] =>
  hostRefusals(dig(pillar, 'docker', 'host') ?? null);

export function saltDockerProblems(pillar: Value): RuleProblem[] {
  return dockerRefusals(pillar).map((refusal) => refusalProblem(refusal, pillar, dockerEffect));
}
