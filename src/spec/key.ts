import type { Path, Value } from '../yaml/value';
import type { Format } from './formats';

/** `host` is an address or a name; `cidr` is a range such as `10.0.0.0/24`. */
export type KeyType =
  | 'mapping'
  | 'list'
  | 'boolean'
  | 'integer'
  | 'text'
  | 'address'
  | 'netmask'
  | 'cidr'
  | 'host'
  | 'hostname'
  | 'domain'
  | 'mac'
  | 'version'
  | 'duration'
  | 'any';

export type Condition = Readonly<Record<string, readonly string[]>>;

/** What we know of one pillar key. */
export interface Key {
  readonly type: KeyType;
  readonly help: string;
  readonly choices?: readonly string[];
  /** What the formula takes when the key is unset. */
  readonly default?: string | number | boolean;
  /** The least and the greatest value of an integer. */
  readonly range?: readonly [number, number];
  /** The key that formula 2018.11 reads in its place. */
  readonly movedTo?: Path;
  /** Models set it, but no revision of the formula reads it. */
  readonly unread?: boolean;
  readonly secret?: boolean;
  /** What a number counts, such as `pods` or `%`. */
  readonly unit?: string;
  /** What a text, or each item, must look like. */
  readonly format?: Format;
  readonly suggestions?: readonly string[];
  /** The name of its form field. With this, a key is a row of its form. */
  readonly label?: string;
  /** The title of the field's card. */
  readonly section?: string;
  /** The field's id, where that is not the key's name. */
  readonly id?: string;
  /** Names one item. A text that has items joins them with commas. */
  readonly noun?: string;
  readonly maxItems?: number;
  /** The numbers that the field takes, where a model may hold others. */
  readonly fieldRange?: readonly [number, number];
  /** What the field takes, where that is more than the key holds. */
  readonly fieldFormat?: Format;
  /** The choices that the field offers, each with its name. */
  readonly choiceLabels?: Readonly<Record<string, string>>;
  /** Shown in the empty field, in place of the default. */
  readonly placeholder?: string;
  /** The field cannot be left empty. */
  readonly required?: boolean;
  /** The field waits for Enter or blur, and has no Reset. */
  readonly deliberate?: boolean;
  /** The field is shown only while these keys beside it have one of these values. */
  readonly shownWhen?: Condition;
  readonly requiredWhen?: Condition;
  /** The field shows the opposite of the key. */
  readonly inverted?: boolean;
  /** The items that a text may join, each a row, by the text that it starts with. */
  readonly parts?: Keys;
  /** Each of its keys makes a node run a service. */
  readonly ofServices?: boolean;
  /** A parameter that says what a cluster or a node is. Other settings only borrow it. */
  readonly isIdentity?: boolean;
  readonly namesDevice?: DeviceUse;
  readonly ownedBy?: DeviceOwner;
  /** An interface's key that moves with its address, or ends with the device. Any other goes to its heir. */
  readonly goesWith?: 'address' | 'device';
  readonly children?: Keys;
  /** Describes each item of a list, or each entry of a mapping whose names the user chooses. */
  readonly each?: Key;
  /** Describes an entry by the pattern that its name follows. */
  readonly byName?: (name: string) => Key | undefined;
  /** The formula reads nothing here but `children`. */
  readonly closed?: boolean;
  /** Rules of its own judge all that it holds, so the common ones look no deeper. */
  readonly hasOwnRules?: boolean;
}

export type Keys = Readonly<Record<string, Key>>;

/** Marks a key that names a network device, so that it follows when that is renamed or bonded. */
export interface DeviceUse {
  /** Names what needs the device to have an address. Such a key goes where that address goes. */
  readonly user?: string;
  /** Whether the control nodes' value applies on every Kubernetes node. */
  readonly isClusterWide?: boolean;
  /** For a parameter that only some of the nodes that have it make use of. */
  readonly isUsed?: (pillar: Value | undefined) => boolean;
}

/** Marks an interface that something else sets up, wherever the pillar has `path`. */
export interface DeviceOwner {
  /** What it is called after "the". */
  readonly name: string;
  readonly path: Path;
  /** What to do in place of changing the interface. */
  readonly advice: string;
}

type Details = Omit<Partial<Key>, 'type' | 'help'>;

function keyOf(type: KeyType, usual: Details = {}): (help: string, details?: Details) => Key {
  return (help, details) => ({ type, help, ...usual, ...details });
}

export const text = keyOf('text');
export const image = keyOf('text', { format: 'image' });
export const certificates = keyOf('text', {
  label: 'CA certificate',
  format: 'certificates',
  placeholder: '-----BEGIN CERTIFICATE-----',
});
export const secret = keyOf('text', { secret: true });
export const flag = keyOf('boolean');
export const integer = keyOf('integer');
export const port = keyOf('integer', { range: [1, 65535] });
export const mtu = keyOf('integer', { range: [68, 65536] });
export const address = keyOf('address');
export const netmask = keyOf('netmask');
export const cidr = keyOf('cidr');
export const host = keyOf('host');
export const hostname = keyOf('hostname');
export const domain = keyOf('domain');
export const mac = keyOf('mac');
export const version = keyOf('version');
export const duration = keyOf('duration');
export const mapping = keyOf('mapping');
export const anything = keyOf('any');

export function choice(help: string, choices: readonly string[], details?: Details): Key {
  return { type: 'text', help, choices, ...details };
}

/** The same, where the field shows each choice by a name. */
export function labelledChoice(help: string, choiceLabels: Record<string, string>, details: Details): Key {
  return choice(help, Object.keys(choiceLabels), { choiceLabels, ...details });
}

export function list(help: string, each?: Key, details?: Details): Key {
  return { type: 'list', help, ...(each && { each }), ...details };
}

/** A mapping of which the formula reads these keys and no others. */
export function closed(help: string, children: Keys): Key {
  return { type: 'mapping', help, children, closed: true };
}

/** A mapping that may hold keys besides these. */
export function open(help: string, children: Keys = {}): Key {
  return { type: 'mapping', help, children };
}

/** A mapping whose entries the user names. */
export function named(help: string, each: Key, details?: Details): Key {
  return { type: 'mapping', help, each, ...details };
}

/** A mapping that holds only `enabled`. */
export function toggle(help: string, usual = false): Key {
  return closed(help, { enabled: flag(help, { default: usual }) });
}

/** The details of a field that cannot be left empty. */
export function requiredField(id: string, label: string): Details {
  return { id, label, required: true };
}

/** The same keys, each with these details. */
export function allWith(details: Details, keys: Keys): Keys {
  return Object.fromEntries(Object.entries(keys).map(([name, key]) => [name, { ...details, ...key }]));
}

export function unread(key: Key, movedTo?: Path): Key {
  return { ...key, unread: true, ...(movedTo && { movedTo }) };
}

export function childOf(key: Key, name: string | number): Key | undefined {
  return key.children && Object.hasOwn(key.children, name)
    ? key.children[name]
    : (key.byName?.(String(name)) ?? key.each);
}
