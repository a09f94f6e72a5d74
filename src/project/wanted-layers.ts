import { sharedClasses } from './class-names';
import type { Project } from './project';
import type { SharedLayer } from './stand-in';

export interface WantedLayers {
  readonly layers: readonly SharedLayer[];
  /** Once some formulas have been added: those that the cluster's nodes still lack. */
  readonly formulas: readonly string[];
}

/** What to add so that no node of the cluster rests on the stand-in. A system layer names far more. */
export function wantedLayers(project: Project): WantedLayers {
  const { missingLayers: layers, model } = project;
  const isPartlyLent = [...model.layers.keys()].some((file) => file.startsWith('classes/service/'));
  if (!layers.includes('service') || !isPartlyLent) return { layers, formulas: [] };

  const kinds = new Map(
    project.nodes.map((node) => [sharedClasses(project.contentOf(node).classes).join(' '), node.name]),
  );
  const formulas = [...kinds.values()]
    .flatMap((name) => project.inventory.mergeOrder(name))
    .flatMap((file) => (project.isStandIn(file) && /^classes\/service\/([^/.]+)/.exec(file)?.[1]) || []);
  return { layers: layers.filter((layer) => layer !== 'service'), formulas: [...new Set(formulas)].sort() };
}
