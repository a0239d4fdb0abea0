// The frame of the page: the focus, the keys, the bar and the tabs.

import { PHONE, expect, quietFords, test } from './harness.js';
import { plains } from './plains.js';

test('End turn gives the focus to the map, and a held Enter presses once', async ({ harness, page }) => {
  const scenario = plains({ rules: { game: { pacing: 'turns' } } });
  scenario.players[1].ai = true;
  await harness.play(scenario);
  await harness.endTurn();
  await page.keyboard.press('Enter');
  await expect(harness.panel.getByRole('heading', { level: 2 })).toHaveText('Kiev');

  await harness.button('End turn').focus();
  await page.keyboard.down('Enter');
  await expect(page.getByText('Turn 3', { exact: true })).toBeVisible();
  await harness.button('End turn').focus();
  for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await harness.target('Tver');
  await harness.button('Attack').click();
  await expect(harness.region('On the march')).toContainText('Attack');
  expect((await harness.ask({ get: 'game.clock' })).turn).toBe(3);
});

test('the focus stays in the panel after a pick, an order and a recall', async ({ harness, page }) => {
  await harness.play(plains());
  const body = harness.panel.locator('.body');
  await harness.panel.getByRole('button', { name: 'Tver' }).press('Enter');
  await expect(body).toBeFocused();
  await harness.button('Attack').press('Enter');
  await expect(harness.region('On the march')).toContainText('Attack');
  await expect(body).toBeFocused();
  await harness.skip(20);
  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await expect(harness.region('On the march')).toContainText('returning');
  await expect(body).toBeFocused();
});

test('the arrows pan after any click in the panel, and Enter then picks on the map', async ({ harness, page }) => {
  await harness.play(plains());
  await harness.target('Tver');
  for (const part of [harness.panel.getByText('Garrison', { exact: true }), harness.button('Half'), page.getByLabel('With the hero'), page.getByRole('slider').first()]) {
    await part.click();
    const { x } = await harness.label('Tver');
    await page.keyboard.press('ArrowLeft');
    await expect.poll(async () => (await harness.label('Tver')).x).toBeGreaterThan(x);
  }
  await page.keyboard.press('Enter');
  await expect(harness.panel).toContainText('Cell 6, 0');
});

test('signing out asks first', async ({ harness, page }) => {
  await harness.play(plains());
  const question = page.getByRole('dialog', { name: 'Sign out?' });
  await harness.button('Sign out').click();
  await harness.button('Cancel', question).click();
  await expect(harness.button('Sign out')).toBeFocused();
  await page.reload();
  await harness.button('Sign out').click();
  await harness.button('Sign out', question).click();
  await expect(page.getByRole('navigation')).toHaveCount(0);
});

test('a lost connection reads Offline, and not Paused', async ({ harness, page }) => {
  await harness.play(plains());
  await expect(page.getByRole('banner')).toContainText('Paused');
  await harness.kill();
  await expect(page.getByRole('banner')).toContainText('Offline');
  await expect(page.getByRole('banner')).not.toContainText('Paused');
});

test.describe('on a phone', () => {
  test.use({ ...PHONE, locale: 'ru' });

  test('the name of every tab is whole and large enough to read', async ({ harness, page }) => {
    await harness.play(quietFords());
    for (const width of [390, 320]) {
      await page.setViewportSize({ width, height: 568 });
      const names = await page.getByRole('navigation').locator('span').evaluateAll((spans) => spans.map((span) => (
        { size: parseFloat(getComputedStyle(span).fontSize), isCut: span.scrollWidth > span.clientWidth, right: span.getBoundingClientRect().right })));
      expect(names).toHaveLength(7);
      expect((await page.getByRole('navigation').boundingBox()).height).toBeLessThan(80);
      expect(names.filter(({ size, isCut, right }) => size < 12 || isCut || right > width)).toEqual([]);
    }
  });
});
