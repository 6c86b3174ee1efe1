import { PAGES } from './pages.js';
import { testPage } from './test-page.js';

for (const page of PAGES) testPage(page, 'quick');
