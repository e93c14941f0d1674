// Package route finds cheapest routes on a [grid.Graph]: on a map of costs with a
// [Finder], or under rules of your own with [Search].
//
// # On a map
//
// A step costs its Euclidean length times the cost of the cell that it enters.
// So a diagonal costs √2 and a knight's move √5, but every [grid.Hex] step has
// length 1. Cells cost 1 unless [Options] says otherwise. To count
// steps instead, set [Options.UnitSteps] or use [flood.Distances].
//
// Make a [Finder] once for a map, and ask it as often as you like:
//
//   - [Finder.Find] for a route from here to there;
//   - [Finder.FindNearest] for one to the nearest of several goals;
//   - [Finder.Approach] for one that gets as close to a goal as it can, and
//     [Finder.ApproachWithin] for that on a budget;
//   - [Finder.Within] for every cell that a budget reaches: a movement range;
//   - [Finder.Toward] for the way to a goal from everywhere: a flow field;
//   - [Finder.SpreadFrom] and [Finder.SpreadTo] for those two from many seeds, each
//     with a cost of its own: a cost distance, territory, or a flee map.
//
// Between queries, [Finder.SetOpen] and [Finder.SetCost] change the map.
// [Finder.Update] brings a field up to date with it, and [Finder.Reseed] moves a field's goals.
// For another goroutine, take a [Finder.Clone]. [Finder.Smooth] turns a route into
// waypoints at any angle.
//
// Every route is a cheapest one, up to the rounding of float64 sums. The package picks
// the engine. A [Field] comes from Dijkstra's algorithm, and in general a route from A*.
// Jump-point search and Hadlock's algorithm are far quicker, since they read the map 64 cells
// at a time. They serve [grid.Four], [grid.Eight] and [grid.EightNoCut] where nearly all
// open cells cost the same, and there are no walls, wrapping or Allow.
//
// # Under your own rules
//
// Where a turn costs extra, doors need keys, fuel runs out, obstacles move, a step is
// free, there are stairs or portals, or the map has no end, say so in [Rules]. A route
// then runs through [Node] values: a cell, and a state of any comparable type.
//
//   - [Search] finds a cheapest route;
//   - [SearchAll] finds the cells on any cheapest route, and counts those routes;
//   - [Explore] yields every node that can be reached, cheapest first.
//
// They need no preparation, and their time and memory follow the nodes that they
// visit. Those may be endless, so each takes a context and a memory budget.
package route
