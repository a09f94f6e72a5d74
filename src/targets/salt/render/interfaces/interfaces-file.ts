import type { PillarKey } from '../../../../spec/pillar-key';
import type { Line, Preview, PreviewError } from '../../../../spec/preview';
import { isTruthy } from '../../../../yaml/python';
import { readPlainScalar } from '../../../../yaml/scalar-tags';
import { dig, isList, type Value } from '../../../../yaml/value';
import { buildPreview } from '../build-preview';
import { commandKeys, linkNamed, type LinkState } from './link-state';
import type { NetworkStates } from './network-states';
import { stanzas } from './stanzas';

const interfacesPath = '/etc/network/interfaces';

const file = { path: interfacesPath, language: 'plaintext' } as const;

export function renderInterfaces(pillar: Value, states: NetworkStates): Preview[] {
  const network = dig(pillar, 'linux', 'network');
  const declared = dig(network, 'interface');
  if (declared === undefined) return [];
  if (states.errors.length > 0) return [buildPreview({ ...file, lines: [], errors: states.errors })];
  const includes = (dig(network, 'bridge') ?? 'none') === 'none' ? [] : includeLines;
  if (!isTruthy(declared) || states.links.length + states.unmodelled.length + includes.length === 0)
    return [];

  // Salt goes on after one interface fails, so these errors leave the others in the file.
  const errors: PreviewError[] = [];
  const links = inSaltOrder(states, errors).flatMap((link) => {
    const failures: PreviewError[] = [];
    const lines = stanzas(withInherited(link, states.links, failures));
    errors.push(...failures);
    return failures.length > 0 ? [] : [{ link, lines }];
  });
  const lines = links.flatMap(({ link, lines }, index) => {
    // Salt reads the file back for each interface, and drops an `auto` that has no stanza.
    if (lines.length === 0 && index < links.length - 1) return [];
    return [...autoLine(link), ...lines, ...commandComments(link)];
  });
  const incomplete = whatIsMissing(states, network);
  return [{ ...buildPreview({ lines: [...includes, ...lines], errors: [], incomplete, ...file }), errors }];
}

const includeLines = ['d', 'u'].map((suffix) => ({
  text: `source /etc/network/interfaces.${suffix}/*`,
  help: 'Reads further interfaces from that folder.',
  key: { path: ['linux', 'network', 'bridge'], isDefault: false },
}));

/** Each interface after those that it requires. One whose requisite is missing is left out. */
function inSaltOrder({ links }: NetworkStates, errors: PreviewError[]): LinkState[] {
  const outcomes = new Map<LinkState, boolean>();
  const isMet = (requisite: PillarKey): boolean => {
    const found = linkNamed(links, requisite);
    const problem = 'which is not the name of a managed interface, so Salt does not find the requisite';
    if (!found) requisite.reportingTo(errors).fail(`is ${requisite.text()}, ${problem}`);
    return found !== undefined && canRun(found);
  };
  const canRun = (link: LinkState): boolean => {
    const outcome = outcomes.get(link) ?? !link.requires.map(isMet).includes(false);
    outcomes.set(link, outcome);
    return outcome;
  };
  links.forEach(canRun);
  return [...outcomes.keys()].filter((link) => outcomes.get(link));
}

/** A bridge takes from its ports whatever it does not set itself, their addresses included. */
function withInherited(link: LinkState, links: readonly LinkState[], errors: PreviewError[]): LinkState {
  const ports = link.ports.map((port) => linkNamed(links, port));
  const settings = new Map<string, PillarKey>();
  for (const source of [...ports, link])
    source?.settings.forEach((key, name) => settings.set(name, key.reportingTo(errors)));
  return { ...link, key: link.key.reportingTo(errors), settings };
}

function autoLine({ name, settings }: LinkState): Line[] {
  const key = settings.get('enabled');
  return key?.isTrue() ? [{ text: `auto ${name}`, help: 'Brings the interface up at boot.', key }] : [];
}

function commandComments({ settings }: LinkState): Line[] {
  return commandKeys.flatMap((name) => {
    const key = settings.get(name);
    if (!key) return [];
    const option = name.replace('_cmds', '').replace('_', '-');
    const help = 'A command to run. Salt up to 3000 writes this line, and Salt 3006 leaves it out.';
    return (isList(key.value) ? key.items() : [key]).map((command) => ({
      text: `    # ${option} ${command.text().replaceAll('\n', ' ')}`,
      help,
      key: command,
    }));
  });
}

function whatIsMissing({ links, unmodelled }: NetworkStates, network: Value | undefined): string[] {
  const notes = [];
  if (unmodelled.length > 0) {
    notes.push(
      `Open vSwitch, DPDK and PPPoE are not previewed, so this leaves out ${unmodelled.join(', ')}.`,
    );
  }
  if (links.some(({ settings }) => commandKeys.some((name) => settings.has(name)))) {
    notes.push(
      'Salt up to 3000 writes an interface’s commands and Salt 3006 does not, so they show as comments.',
    );
  }
  for (const { name } of links.filter(({ name }) => typeof readPlainScalar(name) !== 'string')) {
    notes.push(
      `Salt does not read the name ${name} as text, and writes linux_interface_${name} in its place.`,
    );
  }
  for (const key of ['concat_iface_files', 'interface_params']) {
    if (dig(network, key) !== undefined) notes.push(`What linux:network:${key} adds is not previewed.`);
  }
  return notes;
}
