// Mazes and textbook searches written apart from the engine, as students would write them.
// Each search shuffles its neighbours and breaks ties at random, and returns {expanded, path}.

export function randomSource(seed) {
  let state = seed * 2654435761 + 1;
  const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  next.below = (limit) => Math.floor(next() * limit);
  next.pick = (list) => list[next.below(list.length)];
  next.shuffled = (list) =>
    list
      .map((item) => [next(), item])
      .sort((a, b) => a[0] - b[0])
      .map((pair) => pair[1]);
  return next;
}

const SIDES = [[0, -1], [1, 0], [0, 1], [-1, 0]];
const DIAGONALS = [[1, -1], [1, 1], [-1, 1], [-1, -1]];

export const heuristics = {
  manhattan: (dx, dy) => dx + dy,
  euclidean: (dx, dy) => Math.hypot(dx, dy),
  octile: (dx, dy, root) => Math.max(dx, dy) + (root - 1) * Math.min(dx, dy),
  chebyshev: (dx, dy) => Math.max(dx, dy),
  zero: () => 0,
};

// Cells are numbers here, and [x, y] in a log.
export class Grid {
  constructor(width, height, moves = 4) {
    Object.assign(this, { width, height, moves, start: 0, goals: [width * height - 1] });
    this.terrain = Array(width * height).fill(1);
    this.walls = this.terrain.map((_, cell) =>
      SIDES.reduce((bits, way, side) => bits | ((this.beside(cell, way) < 0) << side), 0),
    );
  }

  static drawn(rows, moves = 4) {
    const grid = new Grid(rows[0].length, rows.length, moves);
    const marks = [...rows.join('')];
    grid.terrain = marks.map((mark) => (mark === '#' ? 0 : Number(mark) || 1));
    grid.start = marks.indexOf('S');
    grid.goals = marks.flatMap((mark, cell) => (mark === 'G' ? [cell] : []));
    return grid;
  }

  static random(random) {
    const grid = new Grid(2 + random.below(11), 2 + random.below(9), random.pick([4, 8]));
    const [walls, blocks, mud] = [0.3, 0.2, 0.5].map((share) => random.pick([0, share]));
    grid.terrain.forEach((_, cell) => {
      for (const side of [1, 2]) if (random() < walls) grid.addWall(cell, side);
      if (random() < mud) grid.terrain[cell] = 1 + random.below(9);
      if (random() < blocks) grid.terrain[cell] = 0;
    });
    const anyCell = () => random.below(grid.terrain.length);
    grid.start = anyCell();
    grid.goals = [...new Set(Array.from({ length: random.pick([1, 1, 2, 6]) }, anyCell))];
    for (const cell of [grid.start, ...grid.goals]) grid.terrain[cell] ||= 1;
    return grid;
  }

  addWall(cell, side) {
    const other = this.beside(cell, SIDES[side]);
    this.walls[cell] |= 1 << side;
    if (other >= 0) this.walls[other] |= 1 << (side ^ 2);
  }

  xy(cell) {
    return [cell % this.width, Math.floor(cell / this.width)];
  }

  beside(cell, [dx, dy]) {
    const [x, y] = this.xy(cell);
    const inside = x + dx >= 0 && x + dx < this.width && y + dy >= 0 && y + dy < this.height;
    return inside ? cell + dy * this.width + dx : -1;
  }

  // Where a walk of straight moves ends, or -1.
  walk(cell, ...ways) {
    for (const [dx, dy] of ways) {
      const side = SIDES.findIndex(([x, y]) => x === dx && y === dy);
      if ((this.walls[cell] >> side) & 1) return -1;
      cell = this.beside(cell, [dx, dy]);
      if (!this.terrain[cell]) return -1;
    }
    return cell;
  }

  neighbours(cell, { root = Math.SQRT2, cutsCorners = false } = {}) {
    const straight = SIDES.map((way) => [this.walk(cell, way), 1]);
    const diagonal = DIAGONALS.map(([dx, dy]) => {
      const ends = [this.walk(cell, [dx, 0], [0, dy]), this.walk(cell, [0, dy], [dx, 0])];
      return [cutsCorners ? Math.max(...ends) : Math.min(...ends), root];
    });
    return [...straight, ...(this.moves === 8 ? diagonal : [])]
      .filter(([to]) => to >= 0)
      .map(([to, length]) => [to, length * this.terrain[to]]);
  }

  estimate(cell, name, root = Math.SQRT2) {
    const [x, y] = this.xy(cell);
    const toGoal = ([gx, gy]) => heuristics[name](Math.abs(gx - x), Math.abs(gy - y), root);
    return Math.min(...this.goals.map((goal) => toGoal(this.xy(goal))));
  }

  toJSON() {
    const rows = (marks) => marks.join('').match(new RegExp(`.{${this.width}}`, 'g'));
    return {
      width: this.width,
      height: this.height,
      moves: this.moves,
      walls: rows(this.walls.map((bits) => bits.toString(16))),
      terrain: rows(this.terrain.map((cost) => cost || '#')),
      start: this.xy(this.start),
      goals: this.goals.map((goal) => this.xy(goal)),
    };
  }
}

function finish(grid, nodes, last) {
  const path = [];
  for (let node = last; node; node = node.parent) path.unshift(grid.xy(node.cell));
  const entry = ({ cell, g, h, parent }) => ({ at: grid.xy(cell), g, h, parent: parent && grid.xy(parent.cell) });
  return { expanded: nodes.map(entry), path };
}

// BFS with a queue, or DFS with a stack. `goalTest` is 'pop', 'push' or 'push, listed'.
export function listSearch(grid, random, { stack, markOnPush, goalTest = 'pop', logsStale, countsMoves }) {
  const list = [{ cell: grid.start, g: 0 }];
  const marked = new Set(markOnPush ? [grid.start] : []);
  const log = [];
  while (list.length) {
    const node = stack ? list.pop() : list.shift();
    const stale = !markOnPush && marked.has(node.cell);
    if (!stale || logsStale) log.push(node);
    if (stale) continue;
    marked.add(node.cell);
    if (grid.goals.includes(node.cell)) return finish(grid, log, node);
    for (const [cell, cost] of random.shuffled(grid.neighbours(node.cell))) {
      if (marked.has(cell)) continue;
      const child = { cell, g: node.g + (countsMoves ? 1 : cost), parent: node };
      if (goalTest !== 'pop' && grid.goals.includes(cell))
        return finish(grid, goalTest === 'push' ? log : [...log, child], child);
      if (markOnPush) marked.add(cell);
      list.push(child);
    }
  }
  return finish(grid, log);
}

export function recursiveDfs(grid, random, { logsReturns }) {
  const seen = new Set();
  const log = [];
  function visit(node) {
    seen.add(node.cell);
    log.push(node);
    if (grid.goals.includes(node.cell)) return node;
    for (const [cell, cost] of random.shuffled(grid.neighbours(node.cell))) {
      if (seen.has(cell)) continue;
      const found = visit({ cell, g: node.g + cost, parent: node });
      if (found) return found;
      if (logsReturns) log.push(node);
    }
    return undefined;
  }
  const last = visit({ cell: grid.start, g: 0 });
  return finish(grid, log, last);
}

// Dijkstra, A* and greedy. `stale` says what becomes of a superseded copy in the queue:
// 'removed', 'skipped', 'logged' or 'expanded'.
export function bestFirst(grid, random, options) {
  const { h = () => 0, weight = 1, greedy, reopens, stale = 'skipped', goalTest = 'pop' } = options;
  const { round = (sum) => sum, keepsFirstWay, floods } = options;
  const rank = (node) => (greedy ? node.h : round(node.g + weight * node.h));
  let open = [{ cell: grid.start, g: 0, h: h(grid.start) }];
  const best = new Map([[grid.start, open[0]]]);
  const closed = new Set();
  const log = [];
  let found;
  while (open.length) {
    const lowest = Math.min(...open.map(rank));
    const node = random.pick(open.filter((other) => rank(other) === lowest));
    open = open.filter((other) => other !== node);
    const isStale = best.get(node.cell) !== node;
    if (!isStale || stale !== 'skipped') log.push(node);
    if (isStale && stale !== 'expanded') continue;
    closed.add(node.cell);
    if (grid.goals.includes(node.cell)) found ??= node;
    if (found && !floods) break;
    for (const [cell, cost] of random.shuffled(grid.neighbours(node.cell, options))) {
      const child = { cell, g: round(node.g + cost), h: h(cell), parent: node };
      if (closed.has(cell) && !reopens) continue;
      if (best.has(cell) && (keepsFirstWay || best.get(cell).g <= child.g)) continue;
      if (goalTest !== 'pop' && grid.goals.includes(cell))
        return finish(grid, goalTest === 'push' ? log : [...log, child], child);
      if (stale === 'removed') open = open.filter((other) => other.cell !== cell);
      best.set(cell, child);
      open.push(child);
    }
  }
  return finish(grid, log, found);
}
