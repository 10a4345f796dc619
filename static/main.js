/** @import { Catalogue } from './model/types.js' */
import { call } from './net/api.js';
import { retryDelay } from './net/link.js';
import { App } from './ui/app.js';
import { mountLegend } from './ui/details/legend.js';
import { mountReasons } from './ui/details/reasons.js';
import { mountResults } from './ui/details/results.js';
import { mountBring } from './ui/files/bring.js';
import { mountKeyboard } from './ui/input/keyboard.js';
import { mountPointer } from './ui/input/pointer.js';
import { mountCompare } from './ui/sheets/compare.js';
import { mountFiles } from './ui/sheets/files.js';
import { mountLessons } from './ui/sheets/lessons.js';
import { mountLogForm } from './ui/sheets/log-form.js';
import { mountMazeForm } from './ui/sheets/maze-form.js';
import { mountShare } from './ui/sheets/share.js';
import { mountSolverForm } from './ui/sheets/solver-form.js';
import { followAddress, openAddress } from './ui/shell/address.js';
import { mountDialogs } from './ui/shell/dialogs.js';
import { mountDisplay } from './ui/shell/display.js';
import { mountLayout } from './ui/shell/layout.js';
import { mountStatus } from './ui/shell/status.js';
import { followUpgrades } from './ui/shell/upgrade.js';
import { mountCaption } from './ui/stage/caption.js';
import { mountInspector } from './ui/stage/inspector.js';
import { mountPanes } from './ui/stage/panes.js';
import { mountToolbar } from './ui/stage/toolbar.js';
import { mountTransport } from './ui/stage/transport.js';

const app = new App();
// For the browser's console, and for tests.
Object.assign(globalThis, { mazecast: app });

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
  mountBring,
  mountFiles,
  mountLogForm,
  mountShare,
  mountKeyboard,
  followAddress,
  followUpgrades,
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
