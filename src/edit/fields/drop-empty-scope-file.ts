export { dropEmptyScopeFile } from '../nodes/drop-empty-scope-file';
