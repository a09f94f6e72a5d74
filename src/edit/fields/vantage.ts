import type { Project } from '../../project/project';
import type { Role, Scope } from '../../spec/cluster-node';
import { type Representative, ScopedModel } from './scoped-model';
import type { RoleKey } from './setting';

/** Use `ScopedModel`. */
export type Vantage = ScopedModel & {
  samples: readonly Representative[];
  samplesFor: (role: RoleKey['role']) => Representative[];
  reachOf: (file: string) => Role[];
};

export const Vantage = {
  of(project: Project, scope: Scope): Vantage {
    const model = ScopedModel.of(project, scope);
    return Object.assign(model, {
      samples: model.representatives,
      samplesFor: (role: RoleKey['role']) => model.representing(role),
      reachOf: (file: string) => model.reachedBy(file).map(({ role }) => role),
    });
  },
};
