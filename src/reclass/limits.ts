/** Far above real use. They turn a model that would never finish into a quick fault. */
export const resolverLimits = {
  classDepth: 100,
  /** References inside references, as in `${a:${b}}`. */
  referenceNesting: 20,
  referencesInText: 50_000,
  /** References and collections that wait for one another at one time. */
  referenceDepth: 500,
  /** Nesting of a pillar, which references can add to. */
  pillarDepth: 200,
  /** Roughly the characters of a pillar as JSON. */
  pillarSize: 64_000_000,
  /** References followed, and values copied or merged, for one node. */
  steps: 1_000_000,
  stepsOfAllNodes: 10_000_000,
} as const;
