/** Far above real use. They turn a model that would never finish into a quick fault. */
export const resolverLimits = {
  nodes: 12_000,
  classDepth: 100,
  /** References inside references, as in `${a:${b}}`. */
  referenceNesting: 20,
  referencesInText: 50_000,
  /** References and collections that wait for one another at one time. */
  referenceDepth: 500,
  /** Nesting of a pillar, which references can add to. */
  pillarDepth: 200,
  /** Roughly the characters of a pillar as JSON. */
  pillarSize: 32_000_000,
  /** Those that are reported for one node's classes, and as many for its values. */
  faults: 500,
  /** References followed, and values copied or merged, for one node. */
  steps: 1_000_000,
  stepsOfAllNodes: 10_000_000,
} as const;
