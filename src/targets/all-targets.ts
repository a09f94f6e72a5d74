import type { Model } from '../project/model';
import { Project } from '../project/project';
import { kubeadm } from './kubeadm/target';
import { salt } from './salt/target';
import type { FullTarget } from './target';

export const targets: readonly [FullTarget, ...FullTarget[]] = [kubeadm, salt];

export function openProject(model: Model): Project<FullTarget> {
  return new Project(model, targets);
}

/** A project's target with all that it provides, which the layers below this one do not see. */
export function targetOf({ target }: Project): FullTarget {
  return targets.find(({ id }) => id === target.id) ?? targets[0];
}
