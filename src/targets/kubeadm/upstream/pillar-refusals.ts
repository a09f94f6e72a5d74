import { isKubeletLabel } from '../../../grammar/labels';
import { byIdentity } from '../../../spec/by-identity';
import { isUnresolved } from '../../../spec/sourced';
import { pythonStr } from '../../../yaml/python';
import { dig, isList, isMapping, type Path, type Value } from '../../../yaml/value';
import { argumentRefusals, renderedFlag } from '../../programs/flag-refusals';
import { kubeletFlagRefusals } from '../../programs/kubelet-flag-refusals';
import { kubeletRefusals } from '../../programs/kubelet-refusals';
import { markProblem, taintProblem } from '../../programs/node-marks';
import { refusalUnder, type UpstreamRefusal } from '../../programs/refusal';
import { clusterRefusals } from './cluster-refusals';
import { minorOf } from './minor-of';
import { proxyRefusals } from './proxy-refusals';

type Judge = (value: Value, minor: number) => Iterable<UpstreamRefusal>;

function* labelRefusals(labels: Value): Iterable<UpstreamRefusal> {
  for (const [key, value] of isMapping(labels) ? labels : []) {
    const name = pythonStr(key);
    const message = value !== null && !isUnresolved(value) && markProblem('label', name, renderedFlag(value));
    if (message) yield { topic: 'mark', path: [name], message };
  }
}

function* taintRefusals(taints: Value): Iterable<UpstreamRefusal> {
  const seen = new Set<string>();
  for (const [index, taint] of isList(taints) ? taints.entries() : []) {
    if (isUnresolved(taint)) continue;
    const identity = pythonStr(taint).replace(/=.*:/, ':');
    const message =
      taintProblem(pythonStr(taint)) ??
      (seen.has(identity) && `A Node cannot have the taint ${identity} twice. Lists add up across classes.`);
    seen.add(identity);
    if (message) yield { topic: 'mark', path: [index], message };
  }
}

/** Judges the value at a path once for each version, however many nodes share it. */
function judgeAt(path: Path, judge: Judge): (pillar: Value) => readonly UpstreamRefusal[] {
  const byMinor = byIdentity(() => new Map<number, readonly UpstreamRefusal[]>());
  return (pillar) => {
    const [value, minor] = [dig(pillar, ...path) ?? null, minorOf(pillar)];
    const known = byMinor(value);
    const refusals = known.get(minor) ?? [...judge(value, minor)].map((each) => refusalUnder(path, each));
    known.set(minor, refusals);
    return refusals;
  };
}

const configPath = ['kubeadm', 'kubelet'];
const configJudge = judgeAt(configPath, kubeletRefusals);

const labelAdvice = ' Put it in kubeadm:node:labels, and the playbook sets it.';

const flagJudgeOver = byIdentity((config) =>
  judgeAt(['kubeadm', 'node', 'kubeletExtraArgs'], (mapping, minor) =>
    argumentRefusals(isMapping(mapping) ? mapping : new Map(), [], (flags) =>
      kubeletFlagRefusals(flags, minor, isMapping(config) ? config : new Map()).map((each) =>
        each.item && !isKubeletLabel(each.item) ? { ...each, message: each.message + labelAdvice } : each,
      ),
    ),
  ),
);

function kubeletJudge(pillar: Value): readonly UpstreamRefusal[] {
  return [...configJudge(pillar), ...flagJudgeOver(dig(pillar, ...configPath) ?? null)(pillar)];
}

const judges = [
  kubeletJudge,
  judgeAt(['kubeadm', 'cluster'], clusterRefusals),
  judgeAt(['kubeadm', 'proxy'], proxyRefusals),
  judgeAt(['kubeadm', 'node', 'labels'], labelRefusals),
  judgeAt(['kubeadm', 'node', 'taints'], taintRefusals),
];

/** All that the programs of Kubernetes would refuse or ignore in a node's pillar. */
export function pillarRefusals(pillar: Value): UpstreamRefusal[] {
  return judges.flatMap((judge) => judge(pillar));
}
