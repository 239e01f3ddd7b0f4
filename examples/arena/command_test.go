//go:build unix

package main

import (
	"context"
	"net"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/examples/arena/protocol"
)

// process is the arena command, running in an empty folder.
type process struct {
	*site
	cmd    *exec.Cmd
	stdout output
}

func command(t *testing.T, args ...string) *process {
	t.Helper()
	p := &process{site: newSite(t)}
	self, err := os.Executable()
	require.NoError(t, err)
	ctx, cancel := context.WithTimeout(context.Background(), 2*patience)
	p.cmd = exec.CommandContext(ctx, self, append([]string{"-addr", "127.0.0.1:0"}, args...)...)
	p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr = t.TempDir(), &p.stdout, &p.log
	p.cmd.Env = append(os.Environ(), asCommand+"=1", "TACTUS_RESULTS_FILE="+p.results, "TACTUS_SERVER_CLIENT_TIMEOUT=1m")
	require.NoError(t, p.cmd.Start())
	t.Cleanup(func() {
		cancel()
		_ = p.cmd.Wait()
	})
	return p
}

func (p *process) signal(s os.Signal) {
	p.t.Helper()
	require.NoError(p.t, p.cmd.Process.Signal(s))
}

func TestSIGTERMLetsMatchesFinishAndSavesThem(t *testing.T) {
	t.Parallel()
	p := command(t, "-config", writeConfig(t, "server: {grace: 1h}\narena: {matchLength: 3s}"))
	p.awaitListening()
	p.awaitStatus("/readyz", http.StatusOK)
	ada := p.join("name=ada")

	p.signal(syscall.SIGTERM)
	p.awaitStatus("/readyz", http.StatusServiceUnavailable)
	p.signal(syscall.SIGTERM)
	assert.Equal(t, http.StatusOK, p.status("/livez"))
	_, status := p.dial("name=late", nil)
	assert.Equal(t, http.StatusServiceUnavailable, status)
	ada.requirePlaying()

	result := decode[protocol.Result](t, ada.next("result"))
	assert.Equal(t, "finished", result.Outcome)
	ada.requireClosedFor(matchOver)
	require.NoError(t, p.cmd.Wait())
	assert.Equal(t, []protocol.Result{result}, p.saved())
}

func TestTheGracePeriodEndsMatchesThatGoOn(t *testing.T) {
	t.Parallel()
	p := command(t, "-config", writeConfig(t, "server: {grace: 300ms}\narena: {matchLength: 1h}"))
	p.awaitListening()
	ada := p.join("name=ada")
	p.join("name=deaf") // never answers the goodbye
	idle, err := net.Dial("tcp", p.addr)
	require.NoError(t, err)
	defer idle.Close()

	p.signal(syscall.SIGTERM)
	ada.requireClosedFor(stopping)
	require.NoError(t, p.cmd.Wait())
	require.Len(t, p.saved(), 1)
	assert.Equal(t, "interrupted", p.saved()[0].Outcome)
	assert.Len(t, p.saved()[0].Scores, 2)
}

func TestAnEmptyServerStopsAtOnceAndLeavesItsFolderEmpty(t *testing.T) {
	t.Parallel()
	p := command(t, "-config", writeConfig(t, "server: {grace: 1h}"))
	p.awaitListening()
	p.signal(syscall.SIGTERM)
	require.NoError(t, p.cmd.Wait())
	files, err := os.ReadDir(p.cmd.Dir)
	require.NoError(t, err)
	assert.Empty(t, files)
}

func TestASecondCtrlCCutsTheDrainShort(t *testing.T) {
	t.Parallel()
	p := command(t, "-bots", "2", "-config", writeConfig(t, "server: {grace: 1h}"))
	p.awaitListening()
	p.awaitMetric("arena_players", 2)
	p.signal(os.Interrupt)
	p.awaitLog("draining")
	p.signal(os.Interrupt)
	require.NoError(t, p.cmd.Wait())
	assert.Len(t, p.saved(), 1)
}

func TestBotsScoreAndComeBackForTheNextMatch(t *testing.T) {
	t.Parallel()
	// With no gravity, only a bot that steers goes on finding orbs.
	p := command(t, "-bots", "1", "-config", writeConfig(t, "arena: {matchLength: 1s, world: {gravity: 0, orbs: 300, bumpers: 0}}"))
	p.awaitListening()
	p.await("two matches, the last with points", func() bool {
		saved := p.saved()
		return len(saved) >= 2 && saved[len(saved)-1].Scores[0].Score >= 3
	})
}

func TestALoadRunEndsWithASummary(t *testing.T) {
	t.Parallel()
	p := command(t, "-bots", "12", "-duration", "1s")
	require.NoError(t, p.cmd.Wait())
	assert.Regexp(t, `^load +3 rooms, 12 clients.*
steps +[1-9]\d* .*
lost time .*
frame time +p50 .*, p99 .*
lateness .*
snapshots +[1-9]\d* received .*
drops +0
heap .* at the start, .* at the end
$`, p.stdout.String())
	assert.Len(t, p.saved(), 3)
}

func TestTheInspectorHasAnAddressAndATokenOfItsOwn(t *testing.T) {
	t.Parallel()
	p := command(t, "-inspect", "127.0.0.1:0")
	p.awaitLog("the inspector is listening")
	found := regexp.MustCompile(`http://(\S+)(/\?token=\w+)`).FindStringSubmatch(p.log.String())
	require.NotNil(t, found)
	p.addr = found[1]
	assert.Equal(t, http.StatusOK, p.status(found[2]))
	assert.Equal(t, http.StatusForbidden, p.status("/"))
}

func TestABadStartSaysWhy(t *testing.T) {
	t.Parallel()
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer taken.Close()

	for want, args := range map[string][]string{
		"choose another address":                 {"-addr", taken.Addr().String()},
		"a host and a port":                      {"-addr", "8080"},
		"a loopback address":                     {"-inspect", "6060"},
		"-bots is -1":                            {"-bots", "-1"},
		"raise server.maxConnections":            {"-bots", "5000"},
		"-duration is -1s":                       {"-duration", "-1s"},
		"missing.yaml":                           {"-config", "missing.yaml"},
		`arena.yaml:3.*from 10 to 100000`:        {"-config", writeConfig(t, "arena:\n  world:\n    cellSize: 0")},
		"the arena needs inline":                 {"-config", writeConfig(t, "fixedstep: {mode: worker}")},
		`unexpected argument "extra"; see -help`: {"extra"},
	} {
		p := command(t, args...)
		assert.Error(t, p.cmd.Wait(), want)
		assert.Regexp(t, want, p.log.String())
	}
}

func TestPrintConfigShowsTheSettingsInForce(t *testing.T) {
	t.Parallel()
	p := command(t, "-print-config", "-config", writeConfig(t, "arena: {room-size: 7}"))
	require.NoError(t, p.cmd.Wait())
	for _, want := range []string{"roomSize: 7", "addr: 127.0.0.1:0", p.results} {
		assert.Contains(t, p.stdout.String(), want)
	}
}
