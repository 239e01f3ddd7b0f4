time:
  maxFps: 120
  idleFps: 0
  maxDelta: 100ms
  adaptive: {floor: 60}

lobby:
  maxPlayers: 16
  rooms: [hall, cellar]
