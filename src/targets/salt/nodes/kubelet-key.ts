import type { Draft } from '../../../edit/draft';
import { ensureField } from '../../../edit/fields/field-value';
import type { FormSetting } from '../../../edit/fields/form';
import type { Override } from '../../../edit/fields/form-view';
import { placeOfLayer } from '../../../edit/fields/layers';
import { type FieldReading, readField } from '../../../edit/fields/read-field';
import { resetField } from '../../../edit/fields/reset-field';
import { dropEmptyScopeFile } from '../../../edit/nodes/scope-file';
import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import { controlNodes, type RoleKey } from '../../../spec/setting';
import { sameValue } from '../../../yaml/python';
import type { Path, Value } from '../../../yaml/value';

const isControlRole = (scope: Scope): boolean => scope.kind === 'role' && scope.role === 'control';

export const controlsIn = (rack: string): Scope => ({ kind: 'rack', rack, role: 'control' });

/**
 * A setting of every kubelet. Formula 2018.11 reads a control node's under `master`, and the older ones under
 * `pool`. Only `pool` can be inherited by all roles, so it holds the value, and the control role repeats that
 * under `master`. So do the control nodes of a rack, in a class of their own.
 */
export class KubeletKey {
  readonly pool: RoleKey;
  readonly master: RoleKey;

  constructor(path: Path) {
    this.pool = { role: 'kubernetes', path: ['kubernetes', 'pool', ...path] };
    this.master = { role: 'control', path: ['kubernetes', 'master', ...path] };
  }

  static flag(name: string): KubeletKey {
    return new KubeletKey(['kubelet', 'daemon_opts', name]);
  }

  keys(project: Project, scope: Scope): RoleKey[] {
    const { pool, master } = this;
    if (scope.kind === 'node' || (isControlRole(scope) && this.ownChoice(project))) return [master, pool];
    return readField(project, controlNodes, [pool]).shown ? [pool] : [pool, master];
  }

  read(project: Project, scope: Scope): FieldReading {
    return readField(project, scope, this.keys(project, scope));
  }

  overriders(project: Project, scope: Scope): Override[] {
    const own = scope.kind === 'cluster' ? this.ownChoice(project) : undefined;
    const all = [
      own ?? [],
      ...[this.pool, this.master].map((key) => readField(project, scope, [key]).overriders),
    ].flat();
    return all.filter(({ who }, index) => all.findIndex((other) => other.who === who) === index);
  }

  /** Undefined takes the key away. */
  set(draft: Draft, scope: Scope, raw: Value | undefined): void {
    const { project } = draft;
    ensureField(draft, scope, this.keys(project, scope), raw);
    this.repeat(draft, scope, project);
  }

  reset(draft: Draft, scope: Scope): void {
    const { project } = draft;
    resetField(draft, scope, this.keys(project, scope));
    this.repeat(draft, scope, project);
  }

  /** What a field needs besides its row. */
  field(project: Project, scope: Scope): Required<Pick<FormSetting, 'keys' | 'settle' | 'amend'>> {
    return {
      keys: this.keys(project, scope),
      settle: (draft) => this.repeat(draft, scope, project),
      amend: ({ paths }) => ({
        overrides: this.overriders(project, scope),
        paths: [...paths, this.master.path.join(':')],
      }),
    };
  }

  /** Brings `master` in line with a change to `pool`. A node's scope has written both. */
  repeat(draft: Draft, scope: Scope, before: Project): void {
    if (scope.kind === 'rack') return this.repeatInRack(draft, scope.rack);
    if (scope.kind !== 'cluster' && scope.kind !== 'role') return;
    this.repeatInRole(draft, scope, before);
    for (const { scope: inner } of readField(draft.project, scope, [this.pool]).overriders)
      if (inner.kind === 'rack') this.repeatInRack(draft, inner.rack);
  }

  private repeatInRack(draft: Draft, rack: string): void {
    const { project } = draft;
    const controls = controlsIn(rack);
    const [pool, master] = [
      readField(project, controls, [this.pool]),
      readField(project, controls, [this.master]),
    ];
    if (!pool.isOverride && !readField(project, { kind: 'rack', rack }, [this.pool]).isOverride)
      resetField(draft, controls, [this.master]);
    else if (!sameValue(master.value, pool.value) || master.isOverride)
      ensureField(draft, controls, [this.master], pool.raw);
    dropEmptyScopeFile(draft, controls);
  }

  private repeatInRole(draft: Draft, scope: Scope, before: Project): void {
    if (!isControlRole(scope) && this.ownChoice(before)) return;
    const { project } = draft;
    const was = readField(before, controlNodes, [this.pool]);
    const now = readField(project, controlNodes, [this.pool]);
    const isOurs = ({ shown }: FieldReading): boolean =>
      shown?.layers.some(({ file }) => project.isEditable(file)) === true;
    const isUnchanged = sameValue(was.value, now.value) && isOurs(was) === isOurs(now);
    if (!now.shown || (isUnchanged && !this.ownChoice(before))) return;
    if (!isOurs(now)) {
      resetField(draft, controlNodes, [this.master], { hasDefault: true, follow: now.value !== undefined });
    } else if (!sameValue(readField(project, controlNodes, [this.master]).value, now.value)) {
      ensureField(draft, controlNodes, [this.master], now.raw);
    }
  }

  /** Where the control role says something else under `master` than it has under `pool`. */
  private ownChoice(project: Project): Override | undefined {
    const { model, layers, value } = readField(project, controlNodes, [this.master]);
    const own = layers.at(-1);
    if (!own || !model.ownsLayer(own)) return undefined;
    const pool = readField(project, controlNodes, [this.pool]);
    if (!pool.shown || sameValue(pool.value, value)) return undefined;
    return { scope: controlNodes, who: 'control nodes', place: placeOfLayer(project, own), replaces: true };
  }
}
