import { expect, quietFords, test } from './table.js';

/** Only these enemies stay, so that the next figure is known. */
function facing(...enemies) {
  const scenario = quietFords();
  const { field } = scenario.world;
  field.soldiers = field.soldiers.filter(({ id, player }) => player === 'amber' || id === 'crow' || enemies.includes(id));
  field.firing = field.firing.filter((id) => enemies.includes(id));
  return scenario;
}

test('a fixation earns a name, an overlay and an entry in the history', async ({ table, page }) => {
  let received = '';
  page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => (received += payload)));
  await table.play(facing('lynx'));
  await table.tab('Binoculars');
  await page.keyboard.press('n');
  await page.keyboard.down('b');
  const progress = page.getByRole('progressbar', { name: 'Identifying…' });
  await expect(progress).toHaveAttribute('aria-valuenow', '0');
  await table.skip(0.75);
  await expect(progress).toHaveAttribute('aria-valuenow', '50');
  expect(received).not.toMatch(/lynx/i);

  await table.skip(0.75);
  await expect(page.getByRole('status', { name: 'Identified' })).toHaveText('LynxTver Pickets · commander · pistol');
  await page.keyboard.up('b');
  await expect(table.button('Raise the binoculars')).toHaveAttribute('aria-pressed', 'false');
  await table.region('Identified enemies').getByRole('button', { name: /Lynx.*M13 · 105 m/ }).click();
  await expect(page.getByRole('figure')).toHaveText('Lynx · M13');
});

test('looking away ends a fixation, and a figure that is too close is a blur', async ({ table, page }) => {
  await table.play(facing('stoat', 'lynx'));
  await table.tab('Binoculars');
  const slot = await table.button('Raise the binoculars').boundingBox();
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
  await table.skip(3);
  expect(await table.ask({ as: 'amber', get: 'binoculars.journal' })).toEqual([]);
});

test('a soldier who fires shows a muzzle flash', async ({ table, page }) => {
  await table.play(facing('wolf'));
  await table.tab('Binoculars');
  const flashes = () => page.evaluate(async () => {
    const canvas = document.querySelector('canvas.field');
    for (const end = performance.now() + 1000; performance.now() < end; await new Promise(requestAnimationFrame)) {
      const pixels = new Uint32Array(canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer);
      if (pixels.includes(0xffa8f2ff)) return true;
    }
    return false;
  });
  await expect.poll(flashes).toBe(true);
  await table.ask({ do: 'world.update_soldier', soldier: 'wolf', firing: false });
  await expect.poll(flashes).toBe(false);
});

test('the history is filtered and shared; crates, tags, the request and marks', async ({ table, page }) => {
  await table.play(facing('lynx', 'wolf', 'viper'));
  await table.tab('Binoculars');
  const rows = table.region('Identified enemies').getByRole('listitem');
  await table.button('Raise the binoculars').press('Enter');
  for (const count of [1, 2, 3]) {
    await table.button('Next figure').click();
    await expect(page.getByRole('progressbar', { name: 'Identifying…' })).toBeVisible();
    await table.skip(40);
    await expect(rows).toHaveCount(count);
  }
  await table.button('Kit').click();
  await table.button('Search').click();
  await expect(page.getByText('This soldier cannot reach the crate.')).toBeVisible();
  await table.button('Mole · engineer').click();
  await table.button('Take the tag').click();
  await expect(table.region('Dog tags')).toContainText('Crow');

  await table.button('Hawk · scout').click();
  await table.button('History').click();
  await page.getByLabel('Nickname').fill('vip');
  await expect(rows).toHaveText([/Viper/]);
  await page.getByLabel('Nickname').fill('');
  await page.getByLabel('Sector').selectOption('M13');
  await expect(rows).toHaveText([/Lynx/]);
  await page.getByLabel('Sector').selectOption('');
  await page.getByLabel('Any time').selectOption('1');
  await expect(rows).toHaveCount(2);
  await page.getByLabel('Any time').selectOption('');
  for (const name of ['Lynx', 'Wolf', 'Viper']) await page.getByLabel(`Pick ${name}`).check();
  await expect(page.getByLabel('Pick Crow')).toBeDisabled();
  await table.button('Share 3 rows').click();
  await expect(page.getByLabel('Pick Lynx')).not.toBeChecked();

  await table.button('Owl · commander').click();
  await page.getByLabel('Pick Viper').check();
  await table.button('Post a mark').click();
  await table.button('Radio').click();
  await expect(table.region('Squad board').locator('.title')).toHaveCount(3);
  await expect(table.region('Marks').locator('.title')).toHaveText([/^sniper, \d+ m$/]);
  await table.button('Request entries').click();
  await expect(table.region("Commander's request")).toContainText(/Hawk.*Crow/);
});

test('in turns a fixation completes as the turn ends', async ({ table, page }) => {
  await table.play('golden-age');
  await table.ask({ as: 'amber', do: 'diplomacy.propose_peace', opponent: 'blue' });
  await table.tab('Binoculars');
  await table.button('Next figure').click();
  await table.button('Raise the binoculars').press('Enter');
  await expect(page.getByText('Keep the binoculars up, and end the turn')).toBeVisible();
  await table.endTurn();
  await expect(table.region('Identified enemies').getByRole('listitem')).toHaveCount(1);
});

test('a second page on the same player leaves its binoculars alone', async ({ table, page, context }) => {
  await table.play(facing('lynx'));
  const second = await context.newPage();
  await table.sit('amber', second);
  await second.keyboard.press('6');
  await table.tab('Binoculars');
  await page.keyboard.press('n');
  await page.keyboard.down('b');
  await expect(second.getByRole('progressbar', { name: 'Identifying…' })).toBeVisible();
  await second.keyboard.press('1');
  await table.skip(1.5);
  await expect(page.getByRole('status', { name: 'Identified' })).toContainText('Lynx');
  expect(await table.ask({ as: 'amber', get: 'game.events', kind: 'binoculars.fixate_cancelled' })).toEqual([]);
});
