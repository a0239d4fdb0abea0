// A short run in Firefox as it is installed, which Playwright cannot drive.

import { execFileSync } from 'node:child_process';
import { launch } from 'puppeteer-core';
import { expect, quietFords } from './harness.js';
import { test } from './site.js';

const FIREFOX = process.env.FIREFOX ?? execFileSync('sh', ['-c', 'command -v firefox-esr'], { encoding: 'utf8' }).trim();

test('Firefox gives an order on a server, and ends a turn of a solo game', async ({ harness, site }, { outputDir }) => {
  await harness.serve(quietFords());
  const browser = await launch({ browser: 'firefox', executablePath: FIREFOX, defaultViewport: { width: 1280, height: 760 }, timeout: 120_000 });
  try {
    const [page, errors] = [await browser.newPage(), []];
    page.on('pageerror', (error) => errors.push(error.message)).setDefaultTimeout(60_000);
    const find = (path) => page.locator(`::-p-xpath(${path})`);
    const press = (text, within = '') => find(`${within}//button[contains(., "${text}")]`).click();
    const colours = () => page.$eval('canvas.map', (map) => new Set(new Uint32Array(map.getContext('2d').getImageData(0, 0, map.width, map.height).data.buffer)).size);

    await page.goto(harness.links.amber);
    await press('Rzhev');
    await press('Recon II');
    await expect.poll(() => harness.ask({ as: 'amber', get: 'world.marches' })).toHaveLength(1);
    await harness.skip(75);
    await press('Show on the map');
    await expect.poll(colours).toBeGreaterThan(200);
    for (const tab of ['City', 'Diplomacy', 'Log', 'Binoculars']) {
      await press(tab, '//nav');
      await find(`//aside[@aria-label="${tab}"]`).wait();
    }

    await page.goto(site);
    await press('New game', '//section[@aria-label="Four winds"]');
    await press('End turn');
    await find('//header[contains(., "Turn 2")]').wait();
    await expect.poll(colours).toBeGreaterThan(200);
    await page.screenshot({ path: `${outputDir}.png` });
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});
