// All that the first screen does not need. It is one entry, since each further one would split the
// bundle into more requests.

import { mountHall } from '../hall/hall.js';
import { mountBring } from './files/bring.js';
import { mountCompare } from './sheets/compare.js';
import { mountFiles } from './sheets/files.js';
import { mountLogForm } from './sheets/log-form.js';
import { mountShare } from './sheets/share.js';
import { mountSolverForm } from './sheets/solver-form.js';

export { stencilOf } from './sheets/stencil.js';

export const PARTS = [
  mountSolverForm,
  mountCompare,
  mountBring,
  mountFiles,
  mountLogForm,
  mountShare,
  mountHall,
];
