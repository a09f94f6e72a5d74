import { toJson } from '../../yaml/json';
import { Inventory } from '../inventory';

export function inventoryOf(files, previous) {
  return new Inventory(new Map(Object.entries(files)), previous);
}

/** The node `n`, whose file holds these parameters and lists every class given. */
export function nodeWith(parameters, classes = {}) {
  const files = Object.entries(classes).map(([name, text]) => [`classes/${name}.yml`, text]);
  const node = `classes: [${Object.keys(classes)}]\nparameters:\n${parameters.replace(/^/gm, '  ')}\n`;
  const inventory = inventoryOf({ ...Object.fromEntries(files), 'nodes/n.yml': node });
  return { inventory, node: inventory.resolve('n') };
}

export function faultLines({ faults }) {
  return faults.map(({ file, line, message }) => `${file}:${line}: ${message}`);
}

/** All that reclass prints of a node, with its types and its order of keys. */
export function nodeJson({ classes, applications, environment, exports, parameters }) {
  return toJson([classes, applications, environment, exports, parameters]);
}
