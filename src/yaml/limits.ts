/** Far above real use: the largest models nest 12 deep and use few aliases. */
export const yamlLimits = {
  nesting: 100,
  /** How many values the aliases of one file may stand for. */
  aliasedValues: 200_000,
} as const;
