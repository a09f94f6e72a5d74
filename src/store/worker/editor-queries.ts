import { firstFile, listFiles, readFile } from '../../cluster/files/list-files';
import { searchFiles } from '../../cluster/files/search-files';
import { classRows } from '../../cluster/language/class-rows';
import { completeAt } from '../../cluster/language/complete';
import { findDefinition, findReferences } from '../../cluster/language/find-references';
import { hoverAt } from '../../cluster/language/hover';
import { nodeForFile } from '../../cluster/language/symbol-at';
import { why } from '../../cluster/language/why';
import type { Project } from '../../cluster/project';
import { nodeView, pillarPathAt } from '../../render/views/node-view';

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
