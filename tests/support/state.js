// Compares the page's model in Node and in a browser.

/** Everything in a state that the protocol defines, as plain data. It also runs in the page. */
export function plainState(state) {
  const plain = ({ changes: _changes, lattice: _lattice, priors: _priors, lanes, notes, ...fields }) => ({
    ...Object.fromEntries(
      Object.entries(fields).map(([name, value]) => [
        name,
        ArrayBuffer.isView(value) ? value.join() : value,
      ]),
    ),
    notes: JSON.stringify([...(notes ?? [])].sort(([a], [b]) => a - b)),
    lanes: lanes?.map(plain) ?? null,
  });
  return plain(state.session?.scene.state ?? state);
}
