import { secretSpans } from '../cluster/language/secret-spans';
import { ordinaryMode } from './entries';

/** The Unix permissions of a file that we create: only its owner may read one that spells out a secret. */
export function modeOfNewFile(text: string): number {
  return secretSpans(text).length > 0 ? 0o600 : ordinaryMode;
}
