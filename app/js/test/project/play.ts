// Plays Two fords against its bot, through a `Client` alone. The same code runs on wasm and on a server.

import type { Client, GameEvent } from 'warfog';

export async function play(amber: Client, host: Client) {
  const battles: GameEvent<'world.attack_ended'>[] = [];
  const follower = await amber.follow((event) => {
    if (event.kind === 'world.attack_ended') battles.push(event);
  });
  const watcher = await amber.watch(() => {});
  await amber.command('world.march', { from: 'kiev', to: 'pinsk', purpose: 'attack', capture: true, troops: { archer: 40, horseman: 40 } });

  const standing = async () => (await amber.query('game.player', { player: 'amber' })).standing;
  for (let minute = 0; minute < 240 && (await standing()) === 'playing'; minute++) await host.command('game.advance', { by_ms: 60_000 });

  const { game } = await amber.query('game.view');
  while (follower.position.seq < game.last_seq || watcher.view.game.time_ms < game.time_ms) await new Promise((wake) => setTimeout(wake, 10));
  const fog: Uint8Array = (await amber.fog()).bytes;
  const result = {
    battles: battles.map(({ site, outcome }) => `${site} ${outcome}`),
    standing: await standing(),
    sites: watcher.view.world?.sites.length,
    explored: fog.filter((byte) => byte > 0).length,
    hash: (await host.query('game.hash')).hash,
  };
  amber.close();
  return result;
}
