import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '@playwright/test';

let shots = 0;
/** With SCREENSHOTS=FOLDER, each view that is checked is also saved there to be looked at. */
const screenshotPath = (look) => `${process.env.SCREENSHOTS}/${test.info().titlePath[0]}-${shots++ >> 1}-${look}.png`;

/** In light and in dark: axe finds nothing serious, and no control of the toolbar lies outside the window. */
export async function expectUsable(page) {
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    if (process.env.SCREENSHOTS) await page.screenshot({ path: screenshotPath(colorScheme) });
    // Electron cannot open the second page that axe's usual mode needs.
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ['violations'] })
      .analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect(
      serious.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${colorScheme} ${id}: ${node.html} ${node.failureSummary}`),
      ),
    ).toEqual([]);
  }
  expect(await page.evaluate('[innerWidth, innerHeight]')).toEqual([1280, 720]);
  for (const control of await page.locator(':is(.toolbar, .file-header, .dialog-footer) :is(button, select)').all()) {
    await expect(control).toBeInViewport({ ratio: 1 });
  }
}
