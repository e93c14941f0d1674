//go:build !purego

package astar

// prefetch asks for the memory that expanding the entries will read: their exits,
// and the nodes of the eight cells round each. Without it, BenchmarkCosts takes 10 to 50% longer, by processor.
//
//go:noescape
func prefetch(entries []entry, nodes *node, legal *uint8, width int)
