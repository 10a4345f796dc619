// The talks that were built or opened in this browser, and those that come with the page.

/** @import { Talk } from './types.js' */
import { ROOT } from '../net/api.js';
import { remembered } from '../net/storage.js';

const saved = remembered('talks');

/** By an id that means nothing elsewhere. Read afresh, since other tabs write too. @returns {Record<string, Talk>} */
export const ownTalks = () => JSON.parse(saved.get() ?? '{}');

/** @param {string} id @param {Talk | undefined} talk undefined forgets it @returns {boolean} false if there is no room */
export const keepTalk = (id, talk) => saved.set(JSON.stringify({ ...ownTalks(), [id]: talk }));

/** @param {Talk} talk */
export function idOfTalk(talk) {
  const text = JSON.stringify(talk);
  return Object.entries(ownTalks()).find(([, own]) => JSON.stringify(own) === text)?.[0];
}

/** @param {'lessons' | 'search'} name @returns {Promise<Talk>} */
export async function shippedTalk(name) {
  const response = await fetch(new URL(`static/hall/talks/${name}.json`, ROOT));
  if (!response.ok) throw new Error(`The server answered with status ${response.status}.`);
  return response.json();
}
