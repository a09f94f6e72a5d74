import type { Draft } from '../../../edit/draft';
import { displayItems, displayText, ensureField } from '../../../edit/fields/field-value';
import { readField } from '../../../edit/fields/read-field';
import { Refusal } from '../../../edit/outcome';
import type { Project } from '../../../project/project';
import { type Scope, scopeKinds } from '../../../spec/cluster-node';
import { roleKey } from '../../../spec/setting';
import { escapeReferences } from '../../../yaml/edit';
import { isTruthy } from '../../../yaml/python';
import type { Value } from '../../../yaml/value';
import { KubeletKey } from '../nodes/kubelet-key';

const usual = 'cgroupfs';
const flag = KubeletKey.flag('cgroup-driver');
const execOptions = [roleKey('kubernetes', 'docker:host:options:exec-opts')];
const containerd = [roleKey('kubernetes', 'kubernetes:common:containerd:enabled')];
const driverOption = /^\s*native\.cgroupdriver\s*=\s*/i;

function driverIn(options: Value | undefined): string | undefined {
  return displayItems(options)
    .findLast((option) => driverOption.test(option))
    ?.replace(driverOption, '');
}

function driversOf(project: Project, scope: Scope): Record<'docker' | 'kubelet', string> {
  return {
    docker: driverIn(readField(project, scope, execOptions).value) ?? usual,
    kubelet: displayText(flag.read(project, scope).value) || usual,
  };
}

/** The kubelet does not start unless its cgroup driver is Docker's, so a change to one changes the other. */
export function matchCgroupDrivers(draft: Draft, scope: Scope, changed: 'docker' | 'kubelet'): void {
  const { before, project } = draft;
  const chosen = driversOf(project, scope)[changed];
  if (chosen === driversOf(before, scope)[changed]) return;
  if (chosen !== usual && chosen !== 'systemd')
    throw new Refusal('The cgroup driver is cgroupfs or systemd.');
  const narrower = [...flag.overriders(project, scope), ...readField(project, scope, execOptions).overriders];
  narrower.sort((a, b) => scopeKinds.indexOf(a.scope.kind) - scopeKinds.indexOf(b.scope.kind));
  for (const each of [scope, ...narrower.map((override) => override.scope)]) {
    const drivers = driversOf(draft.project, each);
    const driver = drivers[changed];
    if (drivers.docker === drivers.kubelet || isTruthy(readField(project, each, containerd).value)) continue;
    if (changed === 'docker') {
      const needsNone = driver === usual && flag.read(draft.project, each).inherited === undefined;
      flag.set(draft, each, needsNone ? undefined : driver);
    } else {
      const { value, inherited } = readField(draft.project, each, execOptions);
      const others = displayItems(value).filter((option) => !driverOption.test(option));
      const needsNone = driver === usual && driverIn(inherited) === undefined;
      const options = [
        ...others.map(escapeReferences),
        ...(needsNone ? [] : [`native.cgroupdriver=${driver}`]),
      ];
      ensureField(draft, each, execOptions, options.length > 0 ? options : undefined);
    }
    const other = changed === 'docker' ? 'The kubelet’s' : 'Docker’s';
    draft.note(`${other} cgroup driver follows, since the kubelet does not start unless the two agree.`);
  }
}
