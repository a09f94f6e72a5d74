import type { Draft } from '../edit/draft';
import type { FormSetting, Section } from '../edit/fields/form';
import type { CheckedNode } from '../findings/checked-node';
import type { Rule, RuleProblem } from '../findings/rule';
import type { Subnet } from '../net/subnet';
import type { ResolvedNode } from '../reclass/resolved-node';
import type { Engine, EngineRange, EngineUse } from '../spec/engine';
import type { JsonDraft, JsonSlot } from '../spec/json-lines';
import type { Key, Keys } from '../spec/key';
import type { PillarKey } from '../spec/pillar-key';
import type { FormulaRevision, Line } from '../spec/preview';
import type { RoleKey } from '../spec/setting';
import type { YamlEdit } from '../yaml/edit';
import type { Path, Value } from '../yaml/value';

/**
 * What the Salt target needs to know of an engine: the default export of `FAMILY/salt/part.ts`.
 * Its classes lie beside it, in `classes/`, or in `classes/ID/` where its versions differ.
 */
export interface SaltPart {
  /** The engine that its keys stand for. Without keys, any of its versions. */
  engine(keys?: Value): Engine;
  /** The keys under `kubernetes:ROLE:network:FAMILY`. One with a label can be a field of its form. */
  readonly keys: Key;
  readonly parameters?: Keys;
  /** Its entries under `kubernetes:common:addons`. One that `runs` something takes the usual keys. */
  readonly addons: Readonly<Record<string, { readonly help: string; readonly runs?: string }>>;
  /** Matches the names of its parameters, which go when it goes. */
  readonly parameterNames: RegExp;
  /** The secret parameters that `install` may add, which only control nodes use. */
  readonly secrets?: readonly string[];
  /** What else in a pillar goes when it goes. */
  readonly otherPaths?: readonly Path[];
  /** Among its keys, the pods' MTU and the list of etcd members. */
  readonly mtuKey?: Path;
  readonly etcdMembersKey?: Path;
  tunnel?(pillar: Value): EngineUse['tunnel'];
  /** How its `device` is started and told of its NIC. */
  readonly deviceAgent?: DeviceAgent;
  /** Without this, revision 2018.11 ignores `engine: FAMILY`. */
  readonly flat?: FlatLayout;
  /** The revisions that run it without CNI. */
  readonly withoutCniOn?: readonly FormulaRevision[];

  /** `home` is the path of its keys on a control node. Ranges that are unset are left out afterwards. */
  ranges(home: Path, engine: Engine, pillar: Value | undefined): RangeKey[];
  /** Fits its classes, as they come, to the cluster. */
  install(installation: Installation): void;
  form(screen: EngineScreen): Section[];
  /** Its file in `/etc/cni/net.d`, if it has one on this node. */
  readonly cniFile: (source: EngineSource) => CniFile | undefined;
  /** A file of shell variables that it has besides. */
  readonly environmentFile?: { readonly path: string; lines(source: EngineSource): Line[] };
  /** Whether a control node's kubelet runs without CNI. */
  controlLacksCni?(master: PillarKey): boolean;
  readonly rules?: readonly EngineRule[];
}

export interface DeviceAgent {
  /** What it is called in messages, after "the". */
  readonly name: string;
  /** Creates the device, before it is brought up. */
  readonly startCommand: string;
  /** Its keys in a pillar. */
  readonly path: Path;
  /** Its parameters `iface`, `address`, `iface_mask` and `gateway` start with this. */
  readonly parameterPrefix: string;
}

/** Before revision 2018.11, `engine` named the engine, and its keys stood directly under `network`. */
export interface FlatLayout {
  /** Those that have moved under `network:FAMILY`, to `movedTo` where their name has changed too. */
  readonly keys: Keys;
  /** Those that 2018.11 has no place for. */
  readonly retired: Keys;
  /** The mappings whose `image` became each of these keys. */
  readonly images: Readonly<Record<string, string>>;
  /** Revision 2018.02 had already moved its keys, and is known by this one in the new place. */
  readonly movedEarly?: string;
  /** A key that 2018.11 needs on the control nodes, and that a migration must add. */
  readonly lacks?: { readonly key: string; readonly value: string; readonly note: string };
}

/** Without `text`, the range is the value at `path`. */
export type RangeKey = Omit<EngineRange, 'text'> & { readonly text?: string };

export interface SaltEngineUse extends EngineUse {
  readonly part: SaltPart;
  /** The half of the formula that has it on. */
  readonly role: 'master' | 'pool';
  /** The steps from `network` to its keys: none in the flat layout. */
  readonly under: readonly string[];
  /** Whether it is chosen by `engine`, and not by `FAMILY:enabled`. */
  readonly isOldLayout: boolean;
}

/** An engine has three classes: its parameters, the keys of every kubelet node, and those of control nodes. */
export type EngineClass = 'init' | 'common' | 'control';

export interface Installation {
  readonly engine: Engine;
  readonly pods: Subnet;
  /** That of a control node, before the engine is added. */
  readonly pillar: Value | undefined;
  readonly draft: Draft;
  readonly edit: (name: EngineClass, edit: YamlEdit) => void;
  readonly setParameter: (name: string, value: Value) => void;
  /** Defines a new password, which only the control nodes get. */
  readonly addSecret: (name: string) => void;
  /** An address on the control network that nothing has. `purpose` names what it is for. */
  readonly freeAddress: (purpose: string) => string;
}

/** What an engine's form is made with. `steps` are joined by colons, and are those of revision 2018.11. */
export interface EngineScreen {
  readonly node: ResolvedNode;
  readonly use: SaltEngineUse;
  readonly onPool: (steps: string) => RoleKey;
  readonly onMaster: (steps: string) => RoleKey;
  readonly onAddon: (steps: string, role?: RoleKey['role']) => RoleKey;
  /** A field that writes these keys, as the row of the first describes it. */
  readonly field: (keys: RoleKey | RoleKey[], details?: Partial<FormSetting>) => FormSetting;
  readonly imageField: (key: RoleKey, details?: Partial<FormSetting>) => FormSetting;
  /** A range that is too small, or overlaps another, is refused before it is written. */
  readonly podRangeField: (key: RoleKey, details: Partial<FormSetting>) => FormSetting;
  /** Moves the engine's device to another NIC. Undefined where it is on none. */
  readonly nicChoice?: Pick<FormSetting, 'input' | 'read' | 'write'>;
}

/** An engine's keys, read as strictly as the formula's templates read them. */
export interface EngineSource {
  readonly formula: FormulaRevision;
  readonly common: PillarKey;
  readonly pool: PillarKey;
  /** `pool`, or `master` on a node that has no pool. */
  readonly role: PillarKey;
  /** The mapping that holds the engine's keys in this revision's layout. */
  readonly settings: PillarKey;
  readonly nodeName: () => JsonSlot;
}

export type CniFile = readonly [name: string, content: JsonDraft];

/** It runs on one node of each kind, for each half of the formula that has the engine on. */
export interface EngineRule extends Omit<Rule, `check${string}`> {
  check(node: CheckedNode, use: SaltEngineUse): Iterable<RuleProblem>;
}
