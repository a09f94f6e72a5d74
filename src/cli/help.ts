import { engineIds } from '../engines/all-engines';

const topics: Record<string, string> = {
  serve: `cluster-model [serve [MODEL] [--cluster NAME]] [--port N]
  Serves the editor on 127.0.0.1 and prints its address. With a model's folder,
  the page opens that, saves to it, and follows its changes.`,
  new: `cluster-model new DIR --name N [--target kubeadm|salt] [--domain D]
    [--control N] [--compute N] [--kubernetes-version V]
    [--engine ${engineIds.join('|')}]
    [--layout two-nic|single-nic|bond-vlan] [--base bundled|upstream]
    [--ip-families ipv4|dual|ipv6]
    [--nodes FILE.csv]
  Writes a new model into DIR, which must be empty or absent. The target is
  kubeadm, unless --base or the engine implies Salt.`,
  nodeinfo: `cluster-model nodeinfo MODEL NODE
  Prints a node as JSON, as "reclass -n NODE -o json" does.`,
  inventory: `cluster-model inventory MODEL
  Prints every node as JSON, as "reclass -i -o json" does.`,
  render: `cluster-model render MODEL [NODE] [--file PATH] [--formula R]
    [--kubernetes-version V] [--json]
  Prints each node's files, as Salt or the playbook would write them.`,
  export: `cluster-model export MODEL DIR
  Writes a kubeadm model's deployment folder: each node's files, and the
  Ansible playbook. DIR must be empty, absent, or written by export.`,
  check: `cluster-model check MODEL [--json] [--format lines|sarif|github]
    [--since REVISION] [--fix] [--fix-rule RULE]...
  Lists the model's mistakes. In a folder, --fix applies the safe fixes, and
  --fix-rule all those of one rule, such as flat-network-layout. --since lists
  only the mistakes that a git revision did not have. A warning that repeats is
  shown once, with its places; --format lines gives each place a line.`,
  diff: `cluster-model diff OLD NEW [--json] [--format markdown] [--cluster NAME]
  Says what going from OLD to NEW does to the nodes, and how to apply it.
  Each is a folder, a zip, or a git revision such as main or HEAD~1:models/lab.`,
  migrate: `cluster-model migrate MODEL DIR [--cluster NAME]
  Writes a kubeadm model of a Salt model's machines into DIR, with a report of
  what was not carried over. It is a new cluster, not an upgrade in place.`,
};

const generalHelp = `Create, inspect and check reclass models of Kubernetes clusters.

${Object.values(topics).join('\n\n')}

cluster-model --help | --version

MODEL is a folder or a zip. --cluster NAME chooses one of its clusters.
The exit code is 0 for success, 1 for a fault in the model, and 2 for wrong usage.`;

/** The help of one command, or of them all. */
export function helpFor(command?: string): string {
  return command === undefined ? generalHelp : `Usage: ${topics[command] ?? ''}`;
}
