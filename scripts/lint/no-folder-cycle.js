import { chainBetween, crossing, folderGraph } from './import-graph.js';

let graph;

/** An ESLint rule: no two sibling folders import each other, directly or through a third. */
export const noFolderCycle = {
  meta: { type: 'problem', messages: { cycle: 'This import closes a cycle of folders: {{chain}}.' } },
  create(context) {
    graph ??= folderGraph();
    const check = ({ source }) => {
      if (typeof source?.value !== 'string' || !source.value.startsWith('.')) return;
      const [from, to] = crossing(context.filename, source.value) ?? [];
      const back = from && chainBetween(graph, to, from);
      if (back)
        context.report({ node: source, messageId: 'cycle', data: { chain: [from, ...back].join(' → ') } });
    };
    return { 'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration': check };
  },
};
