// Russian. Names cannot be declined, so a sentence sets them apart.

import { city } from './ru/city.js';
import { common } from './ru/common.js';
import { diplomacy } from './ru/diplomacy.js';
import { ending } from './ru/ending.js';
import { field } from './ru/field.js';
import { goal } from './ru/goal.js';
import { host } from './ru/host.js';
import { map } from './ru/map.js';
import { news } from './ru/news.js';
import { orders } from './ru/orders.js';
import { refusals } from './ru/refusals.js';
import { replay } from './ru/replay.js';
import { shell } from './ru/shell.js';
import { solo } from './ru/solo.js';
import { terms } from './ru/terms.js';

export const ru = {
  ...city,
  ...common,
  ...diplomacy,
  ...ending,
  ...field,
  ...goal,
  ...host,
  ...map,
  ...news,
  ...orders,
  ...refusals,
  ...replay,
  ...shell,
  ...solo,
  ...terms,
};
