// Hides /bin/sh from the process that loads this first.
const fs = require('node:fs');

const { existsSync } = fs;
fs.existsSync = (path) => path !== '/bin/sh' && existsSync(path);
