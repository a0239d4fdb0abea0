import { facing } from './field-harness.js';
import { expect, passiveGame, test } from './harness.js';

test('a fixation earns a name, an overlay and an entry in the history', async ({ harness, page }) => {
  let received = '';
  page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => (received += payload)));
  await harness.play(facing('lynx'));
  await harness.tab('Binoculars');
  await page.keyboard.press('n');
  await page.keyboard.down('b');
  const progress = page.getByRole('progressbar', { name: 'Identifying…' });
  await expect(progress).toHaveAttribute('aria-valuenow', '0');
  await harness.skip(0.75);
  await expect(progress).toHaveAttribute('aria-valuenow', '50');
  expect(received).not.toMatch(/lynx/i);

  await harness.skip(0.75);
  await expect(page.getByRole('status', { name: 'Identified' })).toHaveText('LynxTver Pickets · commander · pistol');
  await page.keyboard.up('b');
  await expect(harness.button('Raise the binoculars')).toHaveAttribute('aria-pressed', 'false');
  await harness.region('Identified enemies').getByRole('button', { name: /Lynx.*M13 · 105 m/ }).click();
  await expect(page.getByRole('figure')).toHaveText('Lynx · M13');
});

test('looking away ends a fixation, and a figure that is too close is a blur', async ({ harness, page }) => {
  await harness.play(facing('stoat', 'lynx'));
  await harness.tab('Binoculars');
  const slot = await harness.button('Raise the binoculars').boundingBox();
  await page.keyboard.press('Shift+ArrowLeft');
  await page.keyboard.press('n');
  await page.mouse.move(slot.x + 30, slot.y + 30);
  await page.mouse.down();
  await expect(page.getByText('Too close to focus')).toBeVisible();
  await expect(page.locator('canvas.field')).toHaveCSS('filter', 'blur(9px)');
  await page.keyboard.press('n');
  await expect(page.getByRole('progressbar', { name: 'Identifying…' })).toBeVisible();
  await expect(page.locator('canvas.field')).toHaveCSS('filter', 'none');
  await page.mouse.move(slot.x - 60, slot.y, { steps: 3 });
  await expect(page.getByText('Keep a figure in the circle')).toBeVisible();
  await harness.skip(3);
  expect(await harness.ask({ as: 'amber', get: 'binoculars.journal' })).toEqual([]);
});

test('a soldier who fires shows a muzzle flash', async ({ harness, page }) => {
  await harness.play(facing('wolf'));
  await harness.tab('Binoculars');
  const flashes = () => page.evaluate(async () => {
    const canvas = document.querySelector('canvas.field');
    for (const end = performance.now() + 1000; performance.now() < end; await new Promise(requestAnimationFrame)) {
      const pixels = new Uint32Array(canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer);
      if (pixels.includes(0xffa8f2ff)) return true;
    }
    return false;
  });
  await expect.poll(flashes).toBe(true);
  await harness.ask({ do: 'world.update_soldier', soldier: 'wolf', firing: false });
  await expect.poll(flashes).toBe(false);
});

test('the history is filtered and shared; crates, tags, the request and marks', async ({ harness, page }) => {
  await harness.play(facing('lynx', 'wolf', 'viper'));
  await harness.tab('Binoculars');
  const rows = harness.region('Identified enemies').getByRole('listitem');
  await harness.button('Raise the binoculars').press('Enter');
  for (const count of [1, 2, 3]) {
    await harness.button('Next figure').click();
    await expect(page.getByRole('progressbar', { name: 'Identifying…' })).toBeVisible();
    await harness.skip(40);
    await expect(rows).toHaveCount(count);
  }
  await harness.button('Kit').click();
  await harness.button('Mole · engineer').click();
  await harness.button('Take the tag').click();
  await expect(harness.region('Dog tags')).toContainText('Crow');

  await harness.button('Hawk · scout').click();
  await harness.button('History').click();
  await page.getByLabel('Nickname').fill('vip');
  await expect(rows).toHaveText([/Viper/]);
  await page.getByLabel('Nickname').fill('');
  await page.getByLabel('Sector').selectOption('M13');
  await expect(rows).toHaveText([/Lynx/]);
  await page.getByLabel('Sector').selectOption('');
  await page.getByLabel('Any time').selectOption('Last 1 min');
  await expect(rows).toHaveCount(2);
  await page.getByLabel('Any time').selectOption('');
  for (const name of ['Lynx', 'Wolf', 'Viper']) await page.getByLabel(`Pick ${name}`).check();
  await harness.button('Share 3 rows').click();
  await expect(page.getByLabel('Pick Lynx')).not.toBeChecked();

  await harness.button('Owl · commander').click();
  await page.getByLabel('Pick Viper').check();
  await harness.button('Post a mark').click();
  await harness.button('Radio').click();
  await expect(harness.region('Squad board').locator('.title')).toHaveCount(3);
  await expect(harness.region('Marks').locator('.title')).toHaveText([/^sniper, \d+ m$/]);
  await harness.button('Request entries').click();
  await expect(harness.region("Commander's request")).toContainText(/Hawk.*Crow/);
});

test('in turns a fixation completes as the turn ends', async ({ harness, page }) => {
  await harness.play(passiveGame('golden-age'));
  await harness.ask({ as: 'amber', do: 'diplomacy.propose_peace', opponent: 'blue' });
  await harness.tab('Binoculars');
  await harness.button('Next figure').click();
  await harness.button('Raise the binoculars').press('Enter');
  await expect(page.getByText('Keep the binoculars up, and end the turn')).toBeVisible();
  await harness.endTurn();
  const rows = harness.region('Identified enemies').getByRole('listitem');
  await page.getByLabel('Any time').selectOption('Last 1 turn');
  await expect(rows).toHaveText([/turn 1 · /]);
  await harness.endTurn();
  await expect(rows).toHaveCount(0);
});

test('a second page on the same player leaves its binoculars alone', async ({ harness, page, context }) => {
  await harness.play(facing('lynx'));
  const second = await context.newPage();
  await harness.signIn('amber', second);
  await second.keyboard.press('6');
  await harness.tab('Binoculars');
  await page.keyboard.press('n');
  await page.keyboard.down('b');
  await expect(second.getByRole('progressbar', { name: 'Identifying…' })).toBeVisible();
  await second.keyboard.press('1');
  await harness.skip(1.5);
  await expect(page.getByRole('status', { name: 'Identified' })).toContainText('Lynx');
  expect(await harness.ask({ as: 'amber', get: 'game.events', kind: 'binoculars.fixate_cancelled' })).toEqual([]);
});
