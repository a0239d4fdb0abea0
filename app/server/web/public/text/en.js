// English. words.js explains the braces.

import { city } from './en/city.js';
import { common } from './en/common.js';
import { diplomacy } from './en/diplomacy.js';
import { ending } from './en/ending.js';
import { field } from './en/field.js';
import { goal } from './en/goal.js';
import { host } from './en/host.js';
import { map } from './en/map.js';
import { news } from './en/news.js';
import { orders } from './en/orders.js';
import { refusals } from './en/refusals.js';
import { replay } from './en/replay.js';
import { shell } from './en/shell.js';
import { solo } from './en/solo.js';
import { terms } from './en/terms.js';

export const en = {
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
