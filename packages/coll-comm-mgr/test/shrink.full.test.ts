import { testShrinking } from './model/properties.js';

testShrinking(600);
