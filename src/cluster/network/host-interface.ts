import { entriesOf, textOf } from '../../yaml/plain';
import { dig, type Value } from '../../yaml/value';
import type { Scope } from '../cluster-node';
import type { Draft } from '../draft';
import { listOf } from '../fields/field-value';
import { includersOverrides, narrowerOverrides } from '../fields/narrower-overrides';
import { readField } from '../fields/read-field';
import { target, type Target } from '../fields/setting';
import { unsetField } from '../fields/unset-field';
import { Vantage } from '../fields/vantage';
import { writeField } from '../fields/write-field';
import { Refusal } from '../outcome';
import type { Project } from '../project';

export interface HostInterface {
  readonly key: string;
  /** The device's name, which other interfaces refer to. It may differ from the key. */
  readonly name: string;
  readonly type: string;
  readonly settings: Value;
}

export function interfacesIn(pillar: Value | undefined): HostInterface[] {
  return entriesOf(dig(pillar, 'linux', 'network', 'interface')).map(([key, settings]) => ({
    key,
    name: textOf(dig(settings, 'name')) ?? key,
    type: textOf(dig(settings, 'type')) ?? 'eth',
    settings,
  }));
}

export function pillarOf(project: Project, scope: Scope): Value | undefined {
  return Vantage.of(project, scope).samples[0]?.node.parameters;
}

export function interfacesOf(project: Project, scope: Scope): HostInterface[] {
  return interfacesIn(pillarOf(project, scope));
}

/** The names of the devices that an interface is built on. */
export function lowerDevices({ name, type, settings }: HostInterface): string[] {
  const slaves = textOf(dig(settings, 'slaves'))?.split(/\s+/) ?? [];
  const parent = type === 'vlan' ? (/^(.+)\.\d+$/.exec(name)?.[1] ?? []) : [];
  return [...new Set([slaves, parent, listOf(dig(settings, 'use_interfaces'))].flat().filter(Boolean))];
}

/** A key under `linux:network:interface`. For the whole cluster it is that of the Kubernetes nodes. */
export function interfaceTargets(scope: Scope, ...path: string[]): Target[] {
  return [target(scope.kind === 'cluster' ? 'kubernetes' : 'all', 'linux:network:interface', ...path)];
}

/** Reads and writes the interfaces of a scope as the draft has them now. */
export class InterfaceEditor {
  constructor(
    readonly draft: Draft,
    readonly scope: Scope,
  ) {}

  get all(): HostInterface[] {
    return interfacesOf(this.draft.project, this.scope);
  }

  named(name: string): HostInterface | undefined {
    return this.all.find((each) => each.name === name);
  }

  raw(...path: string[]): Value | undefined {
    return readField(this.draft.project, this.scope, interfaceTargets(this.scope, ...path), { follow: false })
      .raw;
  }

  /** An interface borrows its network's parameters, so a write never goes through to them. */
  set(path: string[], value: Value): void {
    writeField(this.draft, this.scope, interfaceTargets(this.scope, ...path), value, { follow: false });
  }

  unset(...path: string[]): void {
    unsetField(this.draft, this.scope, interfaceTargets(this.scope, ...path));
  }

  /** Refuses to remove an interface or a route of which a later class sets a part, and would be left with that. */
  requireRemovable(...path: string[]): void {
    const { project } = this.draft;
    const targets = interfaceTargets(this.scope, ...path);
    const probes = readField(project, this.scope, targets, { follow: false }).sites.flatMap(
      (site) => site.probes,
    );
    const vantage = Vantage.of(project, this.scope);
    const dependent = [...narrowerOverrides(vantage, probes), ...includersOverrides(vantage, probes)].find(
      ({ replaces }) => !replaces,
    );
    if (!dependent) return;
    throw new Refusal(
      `A later class changes ${path.at(-1)} for ${dependent.who}. Reset that first.`,
      dependent.place,
    );
  }

  /** The device's name as other entries should spell it, which may be a reference. */
  rawName({ key }: HostInterface): string {
    return textOf(this.raw(key, 'name')) ?? key;
  }
}
