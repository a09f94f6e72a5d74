import type { Role } from '../../spec/cluster-node';
import type { NodeKey } from './find-keys';
import type { Override } from './form-view';
import { Reading, roleNames } from './read-field';
import type { ScopedModel } from './scoped-model';

/** Use `readField(…).overriders`. */
export function narrowerOverrides(model: ScopedModel, keys: readonly NodeKey[]): Override[] {
  return Object.assign(new Reading(model, []), { keys }).overriders;
}

export const includersOverrides = narrowerOverrides;

export const roleName = (role: Role): string => roleNames([{ role }]);
