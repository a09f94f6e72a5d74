/** Far above real use: the largest models nest 12 deep and use few aliases. */
export const yamlLimits = {
  nesting: 100,
  /** The declarations of 10,000 nodes are 100,000 values. */
  values: 500_000,
  /** For a file outside the ordinary block style, whose reader needs several times the memory. */
  fullReaderCharacters: 5_000_000,
  fullReaderTokens: 400_000,
  /** How many values the aliases of one file may stand for. */
  aliasedValues: 200_000,
} as const;
