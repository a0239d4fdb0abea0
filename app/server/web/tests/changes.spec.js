import { applyPatch } from '../public/net/patch.js';
import { expect, quietFords, test } from './harness.js';

test('a patch gives a new document, which shares what has not changed', () => {
  const before = applyPatch(null, [{ op: 'replace', path: '', value: { list: [1, 2, 3], same: [{}], 'a/~1': { gone: 1 } } }]);
  const after = applyPatch(before, [
    { op: 'remove', path: '/list/0' },
    { op: 'add', path: '/list/2', value: { x: 1 } },
    { op: 'replace', path: '/list/2/x', value: null },
    { op: 'replace', path: '/list/0', value: [7] },
    { op: 'remove', path: '/a~1~01/gone' },
    { op: 'add', path: '/a~1~01/__proto__', value: { x: 1 } },
  ]);
  expect(JSON.stringify(after)).toBe('{"list":[[7],3,{"x":null}],"same":[{}],"a/~1":{"__proto__":{"x":1}}}');
  expect(before.list).toEqual([1, 2, 3]);
  expect(after.same).toBe(before.same);
  expect(() => after.list.reverse()).toThrow();
  expect(() => applyPatch(before, [{ op: 'add', path: '/__proto__/x', value: 1 }])).toThrow('the document has no /__proto__/x');
});

test('a running game reaches the page as pushes, and the page asks for nothing', async ({ harness, page }) => {
  const [sent, patches] = [[], []];
  page.on('websocket', (socket) => {
    socket.on('framesent', ({ payload }) => sent.push(JSON.parse(payload)));
    socket.on('framereceived', ({ payload }) => patches.push(...[JSON.parse(payload).changes?.patch].filter(Boolean)));
  });
  const pushes = (count) => expect.poll(() => patches.length).toBeGreaterThanOrEqual(count);
  await harness.play(quietFords(), []);
  await harness.tab('Armies');
  await harness.ask({ as: 'amber', do: 'world.march', from: 'kiev', to: 'rzhev', purpose: 'attack', troops: { spearman: 7 } });
  await expect(harness.panel).toContainText('Rzhev');
  await pushes(patches.length + 2);
  const [asked, pushed] = [sent.length, patches.length];
  await pushes(pushed + 3);
  // A fog sample is a reason to ask a screen's queries again, and the passing of time is not.
  const reasons = patches.slice(pushed - 1).filter((patch) => patch.some(({ path }) => path.startsWith('/intelligence')));
  expect(sent.length - asked).toBeLessThanOrEqual(reasons.length);
  expect(sent.filter(({ get }) => get === 'game.view' || get === 'game.changes')).toEqual([]);
  expect(patches.filter(([{ path }]) => path === '')).toEqual([patches[0]]);
});
