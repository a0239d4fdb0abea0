// A small game on open land, for tests that place everything themselves.

/** Amber holds Kiev at the cell [0, 0], and Blue holds Tver ten cells east. A cell takes ten seconds. */
export function plains({ map, sites = [], rules = {}, modules = ['world', 'intelligence'] } = {}) {
  return {
    modules,
    players: [{ id: 'amber', name: 'Amber' }, { id: 'blue', name: 'Blue' }],
    rules: {
      ...rules,
      world: { march_ms_per_cell: 10_000, ...rules.world },
      intelligence: { sample_step_ms: 1000, identify_percent: 100, ...rules.intelligence },
    },
    world: {
      map: { half_width: 16, half_height: 12, ...map },
      sites: [
        { id: 'kiev', name: 'Kiev', kind: 'settlement', at: [500, 500], owner: 'amber', garrison: { spearman: 40, horseman: 20 }, hero: true },
        { id: 'tver', name: 'Tver', kind: 'settlement', at: [10500, 500], owner: 'blue', garrison: { spearman: 30 } },
        ...sites,
      ],
    },
  };
}
