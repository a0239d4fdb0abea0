import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { en } from '../public/text/en.js';
import { ru } from '../public/text/ru.js';
import { WARFOG, expect, quietFords, test } from './harness.js';

const MARKUP = '<img src=x onerror=alert(1)>';

test('a name that looks like markup is text on every screen, and in the SVG', async ({ harness, page }) => {
  const scenario = quietFords();
  scenario.rules.intelligence.identify_percent = 100;
  scenario.rules.world.troops = { [MARKUP]: { attack: 1, defence: 1, carry: 1 } };
  scenario.script = [];
  for (const named of [...scenario.players, ...scenario.world.sites]) named.name = MARKUP;
  for (const site of scenario.world.sites.slice(0, 6)) site.garrison[MARKUP] = 5;
  for (const soldier of scenario.world.field.soldiers) Object.assign(soldier, { nickname: MARKUP, formation: MARKUP, weapon: MARKUP });
  await harness.play(scenario);
  const showsText = async (part) => {
    await expect(part).toContainText(MARKUP);
    await expect(page.locator('[onerror], img[src=x]')).toHaveCount(0);
  };
  await harness.ask({ as: 'amber', do: 'intelligence.recon', from: 'kiev', target: 'rzhev', level: 2, troops: { archer: 1 } });
  await harness.ask({ as: 'amber', do: 'binoculars.search_crate', soldier: 'mole' });
  await showsText(page.locator('.toasts'));
  await harness.skip(75);
  await showsText(page.getByRole('dialog'));
  await harness.button('Show on the map').click();
  for (const part of [harness.panel.getByRole('heading', { level: 2 }), harness.region('Orders'), harness.region('Goal'), page.getByRole('banner')]) await showsText(part);
  await expect.poll(() => harness.texts()).toContain(MARKUP);
  for (const tab of ['Map', 'Armies', 'Reports', 'City', 'Diplomacy', 'Log', 'Binoculars']) {
    await harness.tab(tab);
    await showsText(harness.panel);
  }
  await harness.button('Raise the binoculars').press('Enter');
  await page.keyboard.press('n');
  await expect(page.getByRole('progressbar', { name: 'Identifying…' })).toBeVisible();
  await harness.skip(2);
  await showsText(page.getByRole('status', { name: 'Identified' }));
  await harness.signIn('host');
  await showsText(page.getByRole('toolbar'));

  const svg = execFileSync(WARFOG, ['render', join(harness.folder, 'scenario.json'), '--as', 'amber']);
  await page.goto(`data:image/svg+xml;base64,${svg.toString('base64')}`);
  await showsText(page.locator('text', { hasText: MARKUP }).first());
  await expect(page.locator('img, script, parsererror')).toHaveCount(0);
});

test('Russian has its three plurals, and the choice of language lasts', async ({ harness, page }) => {
  await harness.play(quietFords());
  await harness.button('Русский').click();
  for (const [count, text] of [[1, '1 солдат'], [3, '3 солдата'], [11, '11 солдат'], [21, '21 солдат'], [22, '22 солдата']]) {
    await harness.ask({ do: 'world.set_garrison', site: 'post', troops: { archer: count } });
    await expect(harness.panel.getByText(`Башня · ${text}`, { exact: true })).toBeVisible();
  }
  await page.reload();
  await harness.tab('Город');
  await expect(harness.panel).toContainText(/6 жителей.*через 4 хода/);
  await expect(page.locator('html')).toHaveAttribute('lang', 'ru');
  await harness.button('English').click();
  await expect(harness.panel).toContainText(/6 citizens.*in 4 turns/);
});

test('each sentence has all the forms of its language, and no value that English lacks', () => {
  const fields = (text) => [...text.matchAll(/\{([^}]+)\}/g)].map(([, field]) => field.split('|'));
  for (const key of Object.keys(en)) {
    for (const [text, forms] of [[en[key], 2], [ru[key], 3]]) {
      for (const [name, ...words] of fields(text)) {
        expect([0, forms], key).toContain(words.length);
        expect(fields(en[key]).map(([known]) => known), key).toContain(name);
      }
    }
  }
});

test('every event has a sentence, but those that the screen itself shows', () => {
  const { events } = JSON.parse(execFileSync(WARFOG, ['schema', 'protocol']));
  const untold = Object.keys(events).filter((kind) => !Object.keys(en).some((key) => `${key}.`.startsWith(`event.${kind}.`)));
  expect(untold.sort()).toEqual(['binoculars.fixate_cancelled', 'binoculars.fixate_started', 'intelligence.recon_started']);
});

test.describe('in Russian', () => {
  test.use({ locale: 'ru' });

  test('no word of any screen is broken across lines', async ({ harness, page }) => {
    await harness.play('four-winds');
    const broken = () => page.evaluate(() => {
      const [walker, range, found] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), new Range(), []];
      while (walker.nextNode()) {
        for (const { 0: word, index } of walker.currentNode.data.matchAll(/\p{L}+/gu)) {
          range.setStart(walker.currentNode, index);
          range.setEnd(walker.currentNode, index + word.length);
          if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) found.push(word);
        }
      }
      return found;
    });
    for (const width of [1280, 390, 320]) {
      await page.setViewportSize({ width, height: 720 });
      for (const tab of await page.getByRole('navigation').getByRole('button').all()) {
        await tab.click();
        await harness.drawn();
        expect(await broken(), `at ${width} px`).toEqual([]);
      }
    }
  });
});
