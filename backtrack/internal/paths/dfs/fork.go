// Package dfs walks Hamiltonian and simple paths one step at a time, by
// depth-first search with pruning. It works on any graph, one-way ones included,
// in memory linear in the graph, and in time that grows at least with the number
// of answers.
package dfs

// A fork is the choice of a step: which one is being tried, out of how many.
type fork struct{ tried, of int32 }

// share estimates how much of a search lies before the given forks, as if all
// the branches of a fork were alike.
func share(forks []fork) float64 {
	done, weight := 0.0, 1.0
	for _, f := range forks {
		if f.tried == 0 || weight < 1e-6 {
			break
		}
		weight /= float64(f.of)
		done += weight * float64(f.tried-1)
	}
	return done
}
