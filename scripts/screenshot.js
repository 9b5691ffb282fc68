// Takes the pictures in docs/images from the built app: `node scripts/with-display.js node scripts/screenshot.js`.
import fs from 'node:fs';
import path from 'node:path';
import { COMPILING, expect, launch, newHome, root } from '../test/e2e/workbench.js';

const home = newHome();
const { app, page, button, status, file } = await launch(home, { size: [1440, 900] });

async function shoot(name, colorScheme) {
  await page.emulateMedia({ colorScheme });
  await page.mouse.move(0, 0);
  await page.screenshot({ path: path.join(root, 'docs/images', name) });
}

try {
  await button(/Jacobi/).click();
  await button('Port to SYCL').click(COMPILING);
  await expect(file('CMakeLists.txt').getByRole('img', { name: 'ported' })).toBeVisible(COMPILING);
  await button('Verify').click();
  await expect(status).toContainText('matches', COMPILING);
  await page.keyboard.press('Alt+ArrowDown');
  await page.keyboard.press('Alt+ArrowDown');
  await shoot('workbench.png', 'light');
  await shoot('workbench-dark.png', 'dark');
} finally {
  await app.close();
  fs.rmSync(home, { recursive: true });
}
