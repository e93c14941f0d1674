package astar

import (
	"image"
	"math"

	"example.com/gridsearch.git/flood/route/internal/metric"
)

// BenchmarkManyGoals set these. TestGoalRegions and TestNearGoalsBehindAWall cross them.
const (
	// MaxAimed is the most goals that are worth an estimate to each.
	MaxAimed = 16

	// nearReach is how far a first search looks, for each unit of the estimate to the nearest goal.
	nearReach = 1.5
)

// nearGoals moves to the front, and returns, the goals that a first search looks for.
// No other goal can be reached for the cost that it returns.
func nearGoals(m *Map, from image.Point, goals []image.Point) (near []image.Point, cost float64) {
	reach, n := nearReach*m.nearest(from, goals), 0
	for i, goal := range goals {
		if m.Metric.Estimate(from, goal) <= reach {
			goals[n], goals[i] = goal, goals[n]
			n++
		}
	}
	return goals[:n], reach * m.Cheapest
}

// nearest returns a length that no route from p to any of the goals can beat.
func (m *Map) nearest(p image.Point, goals []image.Point) float64 {
	length := math.Inf(1)
	for _, goal := range goals {
		if l := m.Metric.Estimate(p, goal); l < length {
			length = l
		}
	}
	return length
}

// An aim estimates the cost from a cell to the nearest goal. For many goals it aims
// at a ball that holds them all: the estimate to its center, less its radius.
type aim struct {
	goals  []image.Point // or the ball's center
	center [1]image.Point
	radius float64
	norm   metric.Norm // the metric's, times the cheapest cost, if there is one goal; or else zero
}

func (a *aim) at(m *Map, goals []image.Point) {
	*a = aim{goals: goals}
	switch n := m.Metric.Norm; {
	case len(goals) == 1:
		a.norm = metric.Norm{Long: n.Long * m.Cheapest, Short: n.Short * m.Cheapest, Skew: n.Skew}
	case len(goals) > MaxAimed:
		var box image.Rectangle
		for _, p := range goals {
			box = box.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
		}
		a.center[0], a.goals = box.Min.Add(box.Size().Div(2)), a.center[:]
		for _, p := range goals {
			a.radius = max(a.radius, m.Metric.Estimate(p, a.center[0]))
		}
	}
}

// length returns a length that no route from p to a goal can beat. With no goals that is 0.
func (a *aim) length(m *Map, p image.Point) float64 {
	if a.goals == nil {
		return 0
	}
	return max(m.nearest(p, a.goals)-a.radius, 0)
}

func (a *aim) estimate(m *Map, p image.Point) float64 { return float64(a.length(m, p) * m.Cheapest) }
