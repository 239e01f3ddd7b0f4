time:
  maxFps: 5000
  maxDelta: 50
  pacing: spinn
