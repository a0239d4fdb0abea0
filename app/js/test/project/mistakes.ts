// Each of these lines must fail to compile, and only where it says.

import { type Client, connect } from 'warfog';
import type { components } from './openapi.js';
import type { Protocol } from './weather.js';

declare const client: Client;
const plan = await client.command('world.march', { from: 'a', to: [1, 2], purpose: 'scout', troops: {} });
plan.arives_ms; // error: arives_ms
client.command('world.march', { from: 'a', to: 'b', purpose: 'scout', troops: {}, heor: true }); // error: heor
client.command('world.march', { from: 'a', to: 'b', purpose: 'scuot', troops: {} }); // error: scuot
client.command('world.march'); // error: arguments
client.command('game.clock'); // error: game.clock
client.query('game.clock', { player: 'red' }); // error: never
client.follow((event) => event.kind === 'world.march_started' && event.site); // error: site
client.watch((view) => view.intelligence?.contact); // error: contact
client.watch((view) => view.world?.marches.sort()); // error: sort
client.command('game.set_rules', { rules: { intelligence: { setlement_radius: 8 } } }); // error: setlement_radius
client.query('game.rules').then((rules) => rules.world?.troops?.archer.atack); // error: atack
client.command('game.set_rules', { rules: { world: { troops: { replace: true, knight: { attack: 30 }, archer: null } } } });
client.fog({ min: [0, 0], max: [1, 1] } as const);
client.query('weather.report'); // error: weather.report

const weather = connect<Protocol>({ url: '', token: '' });
weather.query('weather.report').then((report) => report.until_ms + report.wind); // error: wind
weather.follow((event) => event.kind === 'weather.sky_changed' && event.sight_percent + event.site); // error: site
weather.watch((view) => view.weather?.sky === 'hail'); // error: hail

type Schemas = components['schemas'];
export const token: Schemas['IssueToken'] = { player: 'red' };
export const order: Schemas['Request'] = { do: 'world.march', from: 'a', to: 'b', purpose: 'scout', troops: {} };
declare const push: Schemas['Push'], view: Schemas['reply.game.view'], reply: Schemas['Reply'];
if ('events' in push) push.events.map((event) => event.kind === 'world.march_started' && event.arrives_ms + event.site); // error: site
view.intelligence?.contacts[0].owner?.length.toFixed(view.intelligence.contact); // error: contact
export const known: typeof reply.ok = Symbol(); // error: symbol
