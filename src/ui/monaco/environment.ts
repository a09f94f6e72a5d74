import EditorWorker from 'monaco-editor/editor/editor.worker?worker';

// Monaco reads this as it loads. Browser tests read whole documents through the global API, since only
// the lines in view are in the page.
self.MonacoEnvironment = { globalAPI: true, getWorker: () => new EditorWorker() };
