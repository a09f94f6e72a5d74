import { classRows } from '../../language/class-rows';
import { completeAt } from '../../language/complete';
import { findDefinition, findReferences } from '../../language/find-references';
import { hoverAt } from '../../language/hover';
import { searchFiles } from '../../language/search-files';
import { why } from '../../language/why';
import { nodeForFile } from '../../project/file-context';
import { firstFile, listFiles, readFile } from '../../project/list-files';
import type { Project } from '../../project/project';
import { nodeView, pillarPathAt } from '../../views/preview/node-view';

/** What the preview and the file editor ask. */
export const editorQueries = {
  nodeView,
  pillarPathAt,
  why,
  classRows,
  // As text, by which the page sees at once that an edit has left a long list as it was.
  fileList: (project: Project) => JSON.stringify(listFiles(project)),
  readFile,
  firstFile,
  searchFiles,
  nodeForFile,
  hover: hoverAt,
  complete: completeAt,
  definition: findDefinition,
  references: findReferences,
};
