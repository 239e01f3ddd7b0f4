package seam

// Scope is the hooks of a scope.Scope.
type Scope interface {
	// Describe has Tree list names, under kind, in place of the function that Defer or
	// Follow has just taken. Owner only.
	Describe(kind string, names func() []string)
}
