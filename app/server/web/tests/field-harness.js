// What the tests of the battlefield share.

import { expect, quietFords } from './harness.js';

/** Only these enemies stay, so that the next figure is known. */
export function facing(...enemies) {
  const scenario = quietFords();
  const { field } = scenario.world;
  field.soldiers = field.soldiers.filter(({ id, player }) => player === 'amber' || id === 'crow' || enemies.includes(id));
  field.firing = field.firing.filter((id) => enemies.includes(id));
  return scenario;
}

export function progress(page) {
  return page.getByRole('progressbar', { name: 'Identifying…' });
}

/** Leaves the binoculars up on the next figure. */
export async function startFixation(harness) {
  await harness.tab('Binoculars');
  await harness.button('Next figure').click();
  await harness.button('Raise the binoculars').press('Enter');
  await expect(progress(harness.page)).toBeVisible();
}

/** Hawk identifies these enemies, without the browser. */
export async function identify(harness, ...enemies) {
  const command = (name, args) => harness.ask({ as: 'amber', do: `binoculars.${name}`, soldier: 'hawk', ...args });
  const { soldiers } = await harness.ask({ get: 'world.field' });
  await command('raise');
  for (const enemy of enemies) {
    await command('aim', { at: soldiers.find(({ id }) => id === enemy).eyes });
    await command('fixate_start');
    await harness.skip(2);
  }
  await command('lower');
}

/** Whether the field shows a colour, given as 0xBBGGRR. */
export function shows(page, colour) {
  return page.locator('canvas.field').evaluate((canvas, pixel) =>
    new Uint32Array(canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer).includes(pixel), 0xff000000 + colour);
}

export async function expectBlocked(button, reason) {
  await expect(button).toBeDisabled();
  await expect(button).toContainText(reason);
}
