// The page's addresses, read and written.

/** @import { Catalogue, PlaybackChange, Spec } from './types.js' */
import { queryText, randomSeed, specQuery, withPlayback } from './spec.js';

const DEFAULT_SOLVERS = 'dfs,bfs,astar';
/** A few loops give the solvers different paths to find. */
const DEFAULT_MAZE = { generator: 'backtracker', width: '21', height: '21', loops: '0.3' };
/** The commonest parameters that other sites add. The rest cost a refusal and a second try. */
const TRACKER = /^(utm_|mc_|_)|clid$|^(igsh|igshid|ref|si)$/;
const PLAYBACK = ['position', 'speed', 'paused'];
/** What a query may hold besides the options in the catalogue. */
const OTHER_NAMES = 'maze generator base solvers solver_seed start goal moves blocks'.split(' ');

/** @param {URL} address @param {URL} root @param {string} seed for a bare `/` */
export function readAddress({ pathname, searchParams, hash }, root, seed = randomSeed()) {
  const ours = [...searchParams].filter(([name]) => !TRACKER.test(name));
  const asked = ours.filter(([name]) => ![...PLAYBACK, 'embed', 'alone'].includes(name));
  const bare = asked.every(([name]) => name === 'solvers');
  // A link in a sentence often takes its punctuation along.
  const runId = /^r\/([^/]+?)[.,;:!)]*\/?$/.exec(pathname.slice(root.pathname.length))?.[1];
  const query = new URLSearchParams(bare ? { ...DEFAULT_MAZE, seed } : asked);
  query.set('solvers', searchParams.get('solvers') ?? DEFAULT_SOLVERS);
  /** @type {PlaybackChange} */
  const playback = Object.fromEntries(
    ours.filter(([name]) => PLAYBACK.includes(name)).map(([name, text]) => [name, valueOf(text)]),
  );
  return {
    runId,
    alone: searchParams.get('alone') === 'true',
    embedded: searchParams.get('embed') === 'true',
    offeredToken: new URLSearchParams(hash.slice(1)).get('host'),
    bare: bare && !runId,
    query,
    playback: Object.keys(playback).length > 0 ? playback : null,
  };
}

/** @param {string} text */
function valueOf(text) {
  if (text === 'true' || text === 'false') return text === 'true';
  return /^[\d.]+$/.test(text) ? Number(text) : text;
}

/** @param {URLSearchParams} query @param {Catalogue} catalogue */
export function unknownNames(query, { generators, solvers, recipe_options: shared }) {
  const options = [...shared, ...[...generators, ...solvers].flatMap((kind) => kind.options)];
  const known = [...OTHER_NAMES, ...options.map(({ name }) => name)];
  return [...new Set(query.keys())].filter((name) => !known.includes(name));
}

/**
 * The address of a run, or failing that of a spec.
 * @param {URL} root @param {{id: string, alone?: boolean} | null} run @param {Spec | null} spec
 * @param {PlaybackChange} playback
 */
export function linkTo(root, run, spec, playback = {}) {
  const query =
    run || !spec ? new URLSearchParams(run?.alone ? 'alone=true' : '') : specQuery(spec);
  const text = queryText(withPlayback(query, playback));
  return `${root}${run ? `r/${run.id}` : ''}${text && `?${text}`}`;
}
