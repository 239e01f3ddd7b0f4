package tactus

// catchSignals does nothing, because a page gets no signals.
func catchSignals(func()) (stop func()) { return func() {} }
