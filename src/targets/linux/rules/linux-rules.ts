import type { Rule } from '../../../findings/rule';
import { rulesOfFiles } from '../../../findings/target';

/** The rules about keys under `linux:network` that the spec does not hold. */
export const linuxRules = rulesOfFiles(
  import.meta.glob<Rule>('./*/*.ts', { eager: true, import: 'default' }),
);
