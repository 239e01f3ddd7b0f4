# The arena's own settings, at their defaults. Run it with: go run . -config arena.yaml
# The sections of tactus's plugins, such as time and fixedstep, may go here too.

server:
  addr: 127.0.0.1:8080
  origins: []           # other hosts whose pages may connect, such as "*.example.com"
  maxConnections: 4000  # websockets; 1 to 1,000,000
  maxInputRate: 60      # messages a second from one client; 1 to 1000
  clientTimeout: 5s     # between pings, and for each answer; 100ms to 1m
  maxFrameAge: 2s       # /livez fails when the last frame is older; 100ms to 1m
  grace: 25s            # how long a drain waits for matches; 0s to 24h

arena:
  maxRooms: 1000        # 1 to 100,000
  roomSize: 4           # players; 1 to 64
  matchLength: 2m       # 100ms to 24h
  rejoinGrace: 20s      # how long a seat is kept for a lost connection; 0s to 10m
  cores: 1              # that step the rooms; up to 1024, or -1 for all; 1 leaves it to fixedstep.cores
  world:
    width: 2400         # 400 to 100,000
    height: 1400        # 400 to 100,000
    gravity: 260        # downwards, in units a second squared; -5000 to 5000
    cellSize: 200       # 10 to 100,000, and at most 65,536 cells to a world
    sight: 700          # how far a player hears of others; 100 to 200,000
    orbs: 24            # 0 to 500
    bumpers: 8          # 0 to 100

results:
  # file: results.jsonl # by default tactus-arena/results.jsonl in the user's cache folder
  maxBytes: 67108864    # at this size the file becomes FILE.1, or the next number; 1 KiB to 1 TiB

report:
  cron: "* * * * *"     # when to log a report
