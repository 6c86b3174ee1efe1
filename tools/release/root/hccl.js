#!/usr/bin/env node
import '@hccl/cli/bin/hccl.js';
