import { parseArgs } from 'node:util';
import type { Project } from '../project/project';
import type { ResolvedNode } from '../reclass/resolved-node';
import { parseVersion } from '../spec/kubernetes-version';
import { formulaRevisions, type RenderOptions } from '../spec/preview';
import { openProject } from '../targets/all-targets';
import { type Command, ModelError, UsageError } from './command';
import { clusterOption, readModel } from './load-model';

interface Rendered {
  readonly files: Record<string, string>;
  readonly errors: string[];
  readonly incomplete: string[];
}

export const render: Command = async (args) => {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      file: { type: 'string' },
      formula: { type: 'string' },
      'kubernetes-version': { type: 'string' },
      json: { type: 'boolean' },
      ...clusterOption,
    },
  });
  const [modelPath, nodeName, ...rest] = positionals;
  if (modelPath === undefined || rest.length > 0)
    throw new UsageError('render takes a model and at most one node.');
  const options = readOptions(values.formula, values['kubernetes-version']);
  const project = openProject((await readModel(modelPath, values.cluster)).model);
  const chosen = nodeName === undefined ? undefined : project.findNode(nodeName);
  if (nodeName !== undefined && !chosen) throw new ModelError(`the model has no node "${nodeName}".`);
  if (project.nodes.length === 0) throw new ModelError('the model has no nodes.');

  const { file } = values;
  const results: [name: string, Rendered][] = [];
  let [hasErrors, hasFile] = [false, false];
  for (const { name } of chosen ? [chosen] : project.nodes.filter(({ source }) => source !== 'example')) {
    const result = renderResolved(project, project.resolve(name), options, file);
    hasErrors ||= result.errors.length > 0;
    hasFile ||= Object.keys(result.files).length > 0;
    if (values.json) results.push([name, result]);
    else print(name, result, !chosen || file === undefined);
  }
  if (values.json) process.stdout.write(`${JSON.stringify(Object.fromEntries(results), null, 2)}\n`);

  if (project.missingLayers.length > 0) {
    const layers = project.missingLayers.map((layer) => `classes/${layer}`).join(' and ');
    process.stderr.write(
      `The model lacks ${layers}. The bundled classes stand in, so the files are approximate.\n`,
    );
  }
  if (hasErrors) return 1;
  if (file !== undefined && !hasFile) {
    throw new ModelError(`${file} is not among the previews of ${chosen?.name ?? 'any node'}.`);
  }
  return 0;
};

function readOptions(revision?: string, kubernetesVersion?: string): RenderOptions {
  const formula = formulaRevisions.find((known) => known === revision);
  if (revision !== undefined && !formula) {
    throw new UsageError(`--formula takes one of ${formulaRevisions.join(', ')}, not "${revision}".`);
  }
  if (kubernetesVersion !== undefined && !parseVersion(kubernetesVersion)) {
    throw new UsageError(`--kubernetes-version takes a version such as 1.11, not "${kubernetesVersion}".`);
  }
  return { formula, kubernetesVersion };
}

function renderResolved(
  project: Project,
  node: ResolvedNode,
  options: RenderOptions,
  only?: string,
): Rendered {
  // Salt gets no pillar for a node that reclass refuses.
  if (node.faults.length > 0) {
    const errors = node.faults.map(({ file, line, message }) => `${file}:${line}: ${message}`);
    return { files: {}, errors, incomplete: [] };
  }
  const previews = project.render(node.parameters, options).filter(({ path }) => path === (only ?? path));
  const rendered: Rendered = { files: {}, errors: [], incomplete: [] };
  for (const { path, text, errors, incomplete } of previews) {
    if (text !== undefined) rendered.files[path] = text;
    for (const { message } of errors) rendered.errors.push(`${path}: ${message}`);
    for (const note of incomplete) rendered.incomplete.push(`${path}: ${note}`);
  }
  return rendered;
}

/** One file of one node is printed bare, so that it can be redirected. */
function print(node: string, { files, errors, incomplete }: Rendered, hasHeadings: boolean): void {
  const texts = Object.entries(files).map(([path, text]) =>
    hasHeadings ? `==> ${node}:${path} <==\n${text}\n` : text,
  );
  process.stdout.write(texts.join(''));
  for (const error of errors) process.stderr.write(`${node}: error: ${error}\n`);
  for (const note of incomplete) process.stderr.write(`${node}: incomplete: ${note}\n`);
}
