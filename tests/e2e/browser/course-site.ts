import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { useSite } from './site';

const PLACE = { locale: 'en-NZ', timezoneId: 'Pacific/Auckland' };

export const DESKTOP = { ...PLACE, viewport: { width: 1280, height: 800 } };
export const PHONE = { ...PLACE, viewport: { width: 360, height: 640 } };

/** What people do on the Course pages. */
export function courseActions(site: ReturnType<typeof useSite>) {
  const downloadOn = async (action: () => Promise<unknown>) => {
    const [download] = await Promise.all([site.page.waitForEvent('download'), action()]);
    return readFileSync(await download.path(), 'utf8');
  };
  return {
    downloadOn,
    downloadBy: (name: string) => downloadOn(() => site.press(name)),
    async openAs(token: string, route: string) {
      await site.open(route);
      await site.signIn(token);
      await site.page.getByRole('button', { name: 'Sign out' }).waitFor();
    },
    choose: (text: string | Buffer) =>
      site.page
        .locator('input[type=file]')
        .setInputFiles({ name: 'file.txt', mimeType: 'text/plain', buffer: Buffer.from(text) }),
    fill: (label: string, value: string) => site.page.getByLabel(label, { exact: true }).first().fill(value),
    /** Presses a button, and says yes to its question. */
    async confirm(name: string) {
      site.page.once('dialog', (dialog) => void dialog.accept());
      await site.page.getByRole('button', { name, exact: true }).first().click();
    },
    /** On each screen, nothing may be cut off or scroll sideways. No time may be raw UTC. */
    async checkLayout(name: string, screens = [DESKTOP, PHONE]) {
      const before = site.page.viewportSize();
      const folder = process.env.GRIDREF_SCREENSHOTS;
      for (const { viewport } of screens) {
        await site.page.setViewportSize(viewport);
        if (folder) {
          await site.page.screenshot({
            path: path.join(folder, `${name}-${viewport.width}.png`),
            fullPage: true,
          });
        }
        const cutOff = await site.page
          .locator('html, .table, .card')
          .evaluateAll((all) =>
            all.filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.textContent),
          );
        expect({ viewport, cutOff }).toEqual({ viewport, cutOff: [] });
      }
      await site.page.setViewportSize(before);
      expect(await site.page.locator('main').innerText()).not.toMatch(/\dT\d\d:\d\d/);
    },
  };
}
