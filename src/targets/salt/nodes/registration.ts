import { groupNameProblem, hostnameProblem } from '../../../edit/names';
import { realNodes, templateNode } from '../../../edit/nodes/allocate';
import { ensureGroup } from '../../../edit/nodes/node-classes';
import { Refusal, refuseIf } from '../../../edit/outcome';
import { masterFile, placeIn, requireCluster, sourceOf } from '../../../edit/sources';
import { ownClass, roleClasses } from '../../../project/class-names';
import { addressParam } from '../../../project/network-names';
import { addressesOf } from '../../../project/node-addresses';
import { fullNameOf, printNodeFile } from '../../../project/node-file';
import type { Project } from '../../../project/project';
import { classesOf, classify, classMappingPath, expressionsOf } from '../../../project/storage/class-mapping';
import { exampleData, registeredNode } from '../../../project/storage/example-nodes';
import { entriesOf, fromPlain, textOf } from '../../../yaml/plain';
import { dig } from '../../../yaml/value';
import type { Registration, RegistrationRule, Trial } from '../../registration';

const reactorPath = ['salt', 'master', 'reactor', 'reclass/minion/classify'];

function filesWithRule(project: Project, rule: string): string[] {
  return (project.master?.mergeOrder ?? []).filter(
    (file) => dig(sourceOf(project, file).parameters, ...classMappingPath, rule) !== undefined,
  );
}

function inWords(expression: string): string {
  if (expression === 'all') return 'Every machine';
  return expression
    .replace(/^<<node_hostname>>/, 'Hostname')
    .replace('__startswith__', ' starts with ')
    .replace('__equals__', ' is ');
}

/** The `class_mapping` rules that make nodes. Others only add parameters. */
function registrationRules(project: Project): RegistrationRule[] {
  const data = new Map([['node_cluster', project.cluster ?? '']]);
  return entriesOf(dig(project.master?.parameters, ...classMappingPath)).flatMap(([name, rule]) => {
    const classes = classesOf(rule, data);
    const file = classes.length > 0 ? filesWithRule(project, name).at(-1) : undefined;
    const place = file && placeIn(project, file, ['parameters', ...classMappingPath, name]);
    const condition = expressionsOf(rule).map(inWords).join(', and ');
    return place ? { name, condition, classes, place } : [];
  });
}

function tryHostname(project: Project, { hostname }: { readonly hostname: string }): Trial {
  const masterPillar = project.master?.parameters ?? null;
  const problem = hostnameProblem(hostname);
  if (problem) return { refusal: problem, rules: [], faults: [] };
  const nodes = realNodes(project).map((node) => project.contentOf(node));
  const data = exampleData({ cluster: project.cluster ?? '', masterPillar, nodes })(hostname);
  const { rules, classes } = classify(masterPillar, data);
  const refused = (refusal: string): Trial => ({ refusal, rules, faults: [] });
  if (nodes.some((node) => node.hostname === hostname))
    return refused(`${hostname} is a node already, and registering would leave its file as it is.`);
  if (classes.length === 0)
    return refused(`No rule gives ${hostname} a class, so it would not become a node.`);
  const node = registeredNode(masterPillar, data);
  const file = printNodeFile(node);
  const { faults } = project.inventory.resolveText(fullNameOf(node), file);
  return {
    rules,
    file,
    faults: project.missingLayers.length > 0 ? [] : faults.map((fault) => fault.message),
  };
}

/** What a registered node needs and the rules that match its name do not give it yet. */
function lackingParams(project: Project, prefix: string): Record<string, unknown> {
  const like = templateNode(project, 'compute');
  const reported = new Map([
    ...Object.keys(addressesOf(project, like)).map(
      (network) => [addressParam(network), `node_${network}_ip`] as const,
    ),
    ['linux_system_codename', 'node_os'],
    ['salt_master_host', 'node_master_ip'],
  ]);
  const given = classify(project.master?.parameters ?? null, new Map([['node_hostname', prefix]])).params;
  const constant =
    like.role === 'compute'
      ? [...project.contentOf(like).params].filter(([name]) => !reported.has(name))
      : [];
  const params = [
    ...[...reported].map(([name, key]) => [name, { value_template: `<<${key}>>` }] as const),
    ...constant.map(([name, value]) => [name, { value }] as const),
  ];
  return Object.fromEntries<unknown>(params.filter(([name]) => !given.has(name)));
}

const addRule: Registration['addRule'] = (draft, { prefix, group }) => {
  const { project } = draft;
  const pillar = project.master?.parameters ?? null;
  const file = masterFile(project);
  if (!/^[a-z][a-z\d-]{0,50}$/.test(prefix))
    throw new Refusal('Type the start of a hostname in lower-case letters, digits and hyphens, such as cmp.');
  refuseIf(group && groupNameProblem(group));
  const caught = realNodes(project).find(
    (node) => node.role !== 'compute' && node.hostname.startsWith(prefix),
  );
  if (caught)
    throw new Refusal(
      `${caught.hostname} starts with ${prefix} too, and is not a compute node. Type a longer start.`,
    );
  const expression = `<<node_hostname>>__startswith__${prefix}`;
  const same = registrationRules(project).find((rule) => rule.condition === inWords(expression));
  if (same) throw new Refusal(`The rule ${same.name} takes those hostnames already.`, same.place);

  const cluster = requireCluster(project);
  const hasRole = classify(
    pillar,
    new Map([
      ['node_hostname', prefix],
      ['node_cluster', cluster],
    ]),
  ).classes.includes(`cluster.${cluster}.${roleClasses.compute}`);
  const classes = [
    `cluster.<<node_cluster>>.${roleClasses.compute}`,
    ...(group ? [ownClass('<<node_cluster>>', 'groups', group)] : []),
  ];
  if (hasRole && !group)
    throw new Refusal(`Hostnames that start with ${prefix} become compute nodes already.`);
  const params = lackingParams(project, prefix);
  const rule = {
    expression,
    node_class: { value_template: classes },
    node_param: Object.keys(params).length > 0 ? params : undefined,
  };
  let name = `kubernetes_compute_${prefix.replace(/-$/, '').replaceAll('-', '_')}`;
  while (textOf(dig(pillar, ...classMappingPath, name, 'expression')) !== undefined) name += '_';
  draft.edit(file, { set: ['parameters', ...classMappingPath, name], value: fromPlain(rule) });
  if (dig(pillar, ...reactorPath) === undefined) {
    draft.edit(file, {
      set: ['parameters', ...reactorPath],
      value: ['salt://reclass/reactor/node_register.sls'],
    });
  }
  if (group) ensureGroup(draft, group);
  return `Let ${prefix}… register as compute nodes`;
};

const removeRule: Registration['removeRule'] = (draft, { name }) => {
  const { project } = draft;
  const path = ['parameters', ...classMappingPath, name];
  const files = filesWithRule(project, name);
  if (files.length === 0) throw new Refusal(`There is no rule named ${name}.`);
  for (const file of files) {
    if (!project.isEditable(file))
      throw new Refusal(`The rule ${name} is in a shared layer.`, placeIn(project, file, path));
    draft.edit(file, { remove: path, withComment: true });
  }
  return `Remove the rule ${name}`;
};

export const registration: Registration = {
  rules: registrationRules,
  tryHostname,
  addRule,
  removeRule,
};
