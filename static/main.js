import { mountFrontier } from './hall/frontier-list.js';
import { summonHall } from './hall/summon.js';
import { App } from './ui/app.js';
import { mountLegend } from './ui/details/legend.js';
import { mountReasons } from './ui/details/reasons.js';
import { mountResults } from './ui/details/results.js';
import { mountKeyboard } from './ui/input/keyboard.js';
import { mountPointer } from './ui/input/pointer.js';
import { mountMazeForm } from './ui/sheets/maze-form.js';
import { followAddress, openAddress } from './ui/shell/address.js';
import { followCatalogue } from './ui/shell/catalogue.js';
import { mountDialogs } from './ui/shell/dialogs.js';
import { mountDisplay } from './ui/shell/display.js';
import { mountLayout } from './ui/shell/layout.js';
import { mountOnDemand } from './ui/shell/on-demand.js';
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

// The connection takes two round trips, in which the page is put together.
openAddress(app);

// Each frame renders the parts in this order.
app.mount([
  mountDisplay,
  mountDialogs,
  mountOnDemand,
  mountStatus,
  mountLayout,
  mountPanes,
  mountCaption,
  mountPointer,
  mountInspector,
  mountToolbar,
  mountTransport,
  mountReasons,
  mountFrontier,
  mountLegend,
  mountResults,
  mountMazeForm,
  summonHall,
  mountKeyboard,
  followAddress,
  followCatalogue,
  followUpgrades,
]);
