import { ScopedModel } from '../../../edit/fields/scoped-model';
import type { Project } from '../../../project/project';
import type { ResolvedNode } from '../../../reclass/resolved-node';
import { wiringsOf } from '../../linux/network/wirings';

/** One resolved node for each kind of those that run a kubelet; control nodes first. */
export function kubeletSamples(project: Project): ResolvedNode[] {
  return (['control', 'compute'] as const).flatMap((kind) =>
    wiringsOf(project)
      .filter(({ role }) => role === kind)
      .flatMap(({ scope }) => ScopedModel.of(project, scope).representatives.map(({ node }) => node)),
  );
}
