// A whole game against its bots, by touch and in Russian. Nothing is asked of the host.

import { ru } from '../public/text/ru.js';
import { PHONE, expect, test } from './harness.js';

test.use({ ...PHONE, locale: 'ru' });

test('four-winds is played to its end on a phone', async ({ harness, page }) => {
  await harness.play('four-winds');
  const press = (key, within) => harness.button(ru[key], within).first().tap();
  const open = (screen) => press(`screen.${screen}`, page.getByRole('navigation'));
  const ending = page.getByRole('dialog', { name: new RegExp(`${ru['ending.won']}|${ru['ending.lost']}`) });
  const turnShown = (turn) => page.getByRole('banner').getByText(`Ход ${turn}`, { exact: true });
  const offer = page.getByRole('alertdialog');
  let turn = 1;
  const endTurn = async () => {
    // Two quick taps on one spot are one press.
    await harness.button(ru['top.end_turn']).tap({ position: { x: turn % 2 ? 8 : 88, y: 20 } });
    turn++;
    for (;;) {
      await turnShown(turn).or(ending).or(offer).first().waitFor();
      if (!(await offer.isVisible())) return;
      const name = await offer.getAttribute('aria-label');
      await press('offer.refuse', offer);
      await page.getByRole('alertdialog', { name }).waitFor({ state: 'hidden' });
    }
  };

  // Scouts find a town in the fog to the south-west.
  const kiev = await harness.label('Киев');
  await page.locator('canvas.map').tap({ position: { x: kiev.x - 150, y: kiev.y + 77 } });
  await expect(harness.panel.getByText('лишь 3 солдата')).toBeInViewport();
  await press('order.scout');
  await expect(harness.region(ru['armies.marches'])).toContainText(/Дозор: в \d клетках к юго-западу от владения «Киев»/);
  await endTurn();
  await endTurn();
  await open('map');
  await harness.panel.getByRole('button', { name: 'Любеч' }).tap();
  await expect(harness.panel).toContainText(/Шанс \d+%/);
  await page.getByLabel(ru['orders.capture']).uncheck();
  await press('order.attack');
  await expect(harness.region(ru['armies.marches'])).toContainText('Атака: Любеч');

  // War with everybody brings the end sooner.
  await open('diplomacy');
  for (let rivals = 3; rivals > 0; rivals--) {
    await expect(harness.button(ru['diplomacy.declare'])).toHaveCount(rivals);
    await press('diplomacy.declare');
    await press('war.confirm');
  }
  await press('close');
  while (!(await ending.isVisible())) await endTurn();
  await expect(ending).toContainText(/владени|Культурная победа/);
  await expect(page.locator('header.top')).not.toContainText('Ждём');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});
