import { testPage } from './test-page.js';

testPage('docs/custom-operators.md');
