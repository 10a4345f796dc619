/** @import { Catalogue } from './model/types.js' */
import { call } from './net/api.js';
import { retryDelay } from './net/stream.js';
import { followAddress, openAddress } from './ui/address.js';
import { App } from './ui/app.js';
import { mountCaption } from './ui/caption.js';
import { mountCompare } from './ui/compare.js';
import { mountDialogs } from './ui/dialogs.js';
import { mountDisplay } from './ui/display.js';
import { mountFiles } from './ui/files.js';
import { mountInspector } from './ui/inspector.js';
import { mountKeyboard } from './ui/keyboard.js';
import { mountLayout } from './ui/layout.js';
import { mountLegend } from './ui/legend.js';
import { mountLessons } from './ui/lessons.js';
import { mountLogForm } from './ui/log-form.js';
import { mountMazeForm } from './ui/maze-form.js';
import { mountPanes } from './ui/panes.js';
import { mountPointer } from './ui/pointer.js';
import { mountReasons } from './ui/reasons.js';
import { mountResults } from './ui/results.js';
import { mountShare } from './ui/share.js';
import { mountSolverForm } from './ui/solver-form.js';
import { mountStatus } from './ui/status.js';
import { mountToolbar } from './ui/toolbar.js';
import { mountTransport } from './ui/transport.js';

export const app = new App();

// Each frame renders the parts in this order.
app.mount([
  mountDisplay,
  mountDialogs,
  mountStatus,
  mountLayout,
  mountPanes,
  mountCaption,
  mountPointer,
  mountInspector,
  mountToolbar,
  mountTransport,
  mountReasons,
  mountLegend,
  mountResults,
  mountMazeForm,
  mountSolverForm,
  mountLessons,
  mountCompare,
  mountFiles,
  mountLogForm,
  mountShare,
  mountKeyboard,
  followAddress,
]);
openAddress(app);
loadCatalogue(0);

/** The race does not wait for the menus. @param {number} failures so far */
async function loadCatalogue(failures) {
  try {
    app.catalogue = /** @type {Catalogue} */ (await call('algorithms'));
    app.redraw();
  } catch {
    setTimeout(() => loadCatalogue(failures + 1), retryDelay(failures));
  }
}
