packages:
  - packages/*
  - apps/*
  - tools/*

ignoredBuiltDependencies:
  - core-js
  - esbuild
  - unrs-resolver
