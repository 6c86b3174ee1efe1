packages:
  - packages/*
  - apps/*
  - tools/*

ignoredBuiltDependencies:
  - core-js
  - esbuild
  - unrs-resolver
  - webgpu

# The root's links to the workspace. npm reads package.json to install from a git URL, and would
# refuse `workspace:` there.
packageExtensions:
  hccl:
    dependencies:
      '@hccl/chaos': workspace:*
      '@hccl/cli': workspace:*
      '@hccl/ops': workspace:*
      '@hccl/test-cluster': workspace:*
      '@hccl/tfjs': workspace:*
      '@hccl/jax': workspace:*
      '@hccl/webgpu': workspace:*
      '@jax-js/jax': ~0.1.25
      '@tensorflow/tfjs': ~4.22.0
