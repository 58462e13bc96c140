name: pipeline
streams:
  - { name: compute }
  - { name: service, priority: high }
launches:
  - { name: load, stream: compute, blocks: 150%, threads: 256, durationMs: 1 }
  - { name: solve, stream: compute, kind: cooperative, blocks: 75%, threads: 256, durationMs: 4 }
  - { name: request, stream: service, blocks: 10%, threads: 256, waitFor: [load], delayMs: 1 }
expect:
  - overlaps: [solve, request]
  - after: [request, load]
  - ratio: { of: [load, solve, request], to: [load, solve], max: 1.1 }
