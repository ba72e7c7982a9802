package index

func (x *Index) inOneCycle(a, b string) bool {
	cycles := x.uses().cycles
	return a == b || cycles[a] != 0 && cycles[a] == cycles[b]
}

// findCycles numbers the strongly connected components of a graph, from 1, by Tarjan's method. That takes
// linear time, where asking of each reference whether it leads back would take the square.
func findCycles(edges map[string][]string) map[string]int {
	components, order := map[string]int{}, map[string]int{}
	var open []string
	var visit func(name string) int
	visit = func(name string) (lowest int) {
		order[name] = len(order) + 1
		lowest = order[name]
		start := len(open)
		open = append(open, name)
		for _, next := range edges[name] {
			if order[next] == 0 {
				lowest = min(lowest, visit(next))
			} else if components[next] == 0 {
				lowest = min(lowest, order[next])
			}
		}
		if lowest == order[name] {
			for _, member := range open[start:] {
				components[member] = lowest
			}
			open = open[:start]
		}
		return lowest
	}
	for name := range edges {
		if order[name] == 0 {
			visit(name)
		}
	}
	return components
}

// LeadsBack reports whether a kustomization that the file names leads back to the file.
func (v *View) LeadsBack(kustomization string) bool {
	leadsBack := func(x *Index) bool { return x.inOneCycle(kustomization, v.name) }
	return ask(v, question{"cycle", kustomization}, leadsBack, same)
}
