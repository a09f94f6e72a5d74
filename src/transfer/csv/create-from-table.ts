import { Draft } from '../../edit/draft';
import { hostnameProblem } from '../../edit/names';
import { setNetworkParams } from '../../edit/networks/list-segments';
import { syncNodeFiles } from '../../edit/nodes/sync-node-files';
import { updateNodes } from '../../edit/nodes/update-nodes';
import { listed } from '../../findings/wording';
import { type Address, parseAddress } from '../../net/address';
import { modelOf } from '../../project/model';
import { networkParam } from '../../project/network-names';
import { networksOf } from '../../project/networks';
import { segmentsOf } from '../../project/segments';
import { applyEdits, type Files } from '../../reclass/files';
import { optionSubnet } from '../../targets/address-plan';
import { openProject } from '../../targets/all-targets';
import { type ClusterOptions, offsets } from '../../targets/cluster-options';
import { createCluster } from '../../targets/create-cluster';
import { switchEngine } from '../../targets/switch-engine';
import { cellsOn, columnNetwork } from './cells';
import { addressesInText } from './columns';
import { chosenAddressNote, importNodes } from './import-nodes';
import { type TableOptions, tableOptions } from './table-options';

/** No host takes an address that the text mentions, but a gateway keeps its place unless a node has that. */
function reservedBy(text: string, { options, rows, networks }: TableOptions): Address[] {
  const gateways = networks.map(
    ({ option }) => optionSubnet(options[option]).first + BigInt(offsets.gateway),
  );
  const mentioned = addressesInText(text).flatMap((each) => parseAddress(each) ?? []);
  return [
    ...mentioned.filter((address) => !gateways.includes(address)),
    ...networks.flatMap(({ column }) => rows.flatMap((row) => cellsOn(row, column).address ?? [])),
  ];
}

function nameControls(draft: Draft, controls: readonly string[]): void {
  const generated = draft.project.nodesIn({ kind: 'role', role: 'control' }).map(({ hostname }) => hostname);
  const unlisted = generated.filter((hostname) => !controls.includes(hostname));
  // A bad or repeated name is left to the import, which gives its line.
  const renamed = [...new Set(controls)].filter(
    (name) => !draft.project.findNode(name) && !hostnameProblem(name),
  );
  updateNodes(draft, {
    updates: renamed.map((hostname, index) => ({ node: unlisted[index] ?? '', hostname })),
  });
  syncNodeFiles(draft);
}

interface Created {
  readonly files: Files;
  readonly options: ClusterOptions;
  readonly hasDomain: boolean;
  /** The domain, the networks and the racks, in sentences. */
  readonly summary: readonly string[];
  /** What was left out, and what was chosen for want of a cell. */
  readonly notes: readonly string[];
  /** What an import into an open model would ask about first. */
  readonly warnings: readonly string[];
}

/** A new model whose nodes come from a table, in the domain and on the networks that the table uses. */
export function createFromTable(text: string, given: Partial<ClusterOptions>): Created {
  const table = tableOptions(text, given);
  const { options, rows, controls, networks } = table;
  // The engine comes last, since it may take a free address, and the default takes none.
  const files = createCluster(
    { ...options, compute: given.compute ?? 0, engine: undefined },
    reservedBy(text, table),
    rows.length - controls.length,
  );
  const draft = new Draft(openProject(modelOf(files)));
  for (const network of networksOf(draft.project)) {
    const gateway = networks.find(({ column }) => column === columnNetwork(network))?.gateway;
    if (gateway) setNetworkParams(draft, network.name, { [networkParam(network.name, 'gateway')]: gateway });
  }
  const own = networksOf(draft.project);
  nameControls(draft, controls);
  importNodes(draft, { text, racksFromPrefixes: true });
  syncNodeFiles(draft);
  // What a switch of engines says is about a cluster that had the other.
  const imported = draft.notes.filter((note) => !note.needsConsent).map(({ message }) => message);
  const warnings = draft.notes.filter((note) => note.needsConsent).map(({ message }) => message);
  switchEngine(draft, { engine: options.engine });

  const { racks } = draft.project;
  const inUse = networks.map(({ column, option }) => `${column} ${options[option]}`);
  const summary = [
    `The domain is ${options.domain}, and the networks are ${listed(inUse)}.`,
    ...(racks.length > 0 ? [`The racks are ${racks.join(', ')}.`] : []),
    ...(!given.layout && options.layout === 'single-nic'
      ? ['The table has no deploy address, so each node has one NIC.']
      : []),
  ];
  // Between segments it matters to every packet.
  const assumed = own.flatMap((network) => {
    const isStated = networks.some(({ column, gateway }) => gateway && column === columnNetwork(network));
    const isRouted = segmentsOf(draft.project).some(
      ({ name, isDefault }) => name === network.name && !isDefault,
    );
    return isRouted && !isStated
      ? `The table does not say, so the cluster takes the gateway ${network.gateway}.`
      : [];
  });
  // To the import the control nodes exist already, so it does not say that their addresses were chosen.
  const unaddressed = networks.flatMap(({ column }) => {
    const lacking = rows
      .filter((row) => controls.includes(row.hostname) && !cellsOn(row, column).text)
      .map(({ hostname }) => hostname);
    return lacking.length > 0 ? chosenAddressNote(column, lacking) : [];
  });
  return {
    files: applyEdits(files, draft.edits),
    options,
    hasDomain: rows.some(({ domain }) => domain),
    summary,
    notes: [...assumed, ...unaddressed, ...imported],
    warnings,
  };
}
