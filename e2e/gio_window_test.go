package e2e

import (
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"
)

// start runs a command until its window has the focus.
func (d *desktop) start(cmd *exec.Cmd, title string) *window {
	d.t.Helper()
	search := []string{"search", "--onlyvisible", "--name", "^" + title + "$"}
	others := d.query(search...)
	log, err := os.CreateTemp(d.dir, "log")
	require.NoError(d.t, err)
	defer func() { _ = log.Close() }()
	cmd.Stdout, cmd.Stderr = log, log
	stdin, err := cmd.StdinPipe()
	require.NoError(d.t, err)
	w := &window{desktop: d, process: launch(d.t, cmd), log: log.Name(), stdin: stdin}
	d.t.Cleanup(func() {
		if d.t.Failed() {
			d.t.Logf("%s printed:\n%s", title, strings.Join(w.lines(), "\n"))
		}
	})

	eventually(d.t, "the window of "+title, func() bool {
		require.False(d.t, w.hasExited(), "it exited before it had a window")
		ids := slices.DeleteFunc(d.query(search...), func(id string) bool { return slices.Contains(others, id) })
		if len(ids) > 0 {
			w.id = ids[0]
		}
		return w.id != ""
	})
	w.activate()
	return w
}

// ask sends a line, and returns the rest of the answer that begins with it.
func (w *window) ask(question string) string {
	w.t.Helper()
	asked := len(w.after(question + " "))
	w.tell(question)
	eventually(w.t, "the answer to "+question, func() bool { return len(w.after(question+" ")) > asked })
	return w.after(question + " ")[asked]
}

// requestClose has the window manager close the window, as its button does. Alt+F4 would
// now and then slip past the window manager, and reach the program as two keys.
func (w *window) requestClose() {
	w.t.Helper()
	output, err := w.command(need(w.t, "wmctrl"), "-i", "-c", w.id).CombinedOutput()
	require.NoError(w.t, err, "%s", output)
}
