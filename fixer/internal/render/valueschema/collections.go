package valueschema

import (
	"maps"
	"slices"
	"strconv"
)

func tableOf(value any) map[string]any {
	table, _ := value.(map[string]any)
	return table
}

func sortedKeys(table map[string]any) []string { return slices.Sorted(maps.Keys(table)) }

func (v *validation) checkMap(keywords, table map[string]any, at place) []Fault {
	if !v.affords(len(table)) {
		return nil
	}
	faults := checkSize(keywords, "Properties", len(table), "keys", at)
	faults = append(faults, v.checkRequired(listOf(keywords["required"]), table, at)...)
	for _, key := range sortedKeys(table) {
		faults = append(faults, v.checkEntry(keywords, key, table[key], at)...)
		for _, keyword := range []string{"dependencies", "dependentRequired", "dependentSchemas"} {
			// The last two came with the later drafts.
			if keyword == "dependencies" || !v.isOld {
				demand := tableOf(keywords[keyword])[key]
				faults = append(faults, v.checkRequired(listOf(demand), table, at)...)
				faults = append(faults, v.check(demand, at)...)
			}
		}
	}
	return faults
}

func (v *validation) checkRequired(keys []any, table map[string]any, at place) (faults []Fault) {
	if len(keys) == 0 || !v.affords(len(keys)) {
		return nil
	}
	for _, key := range textsOf(keys) {
		if _, isThere := table[key]; !isThere {
			fault := at.fault("is required", "missing property '"+key+"'")
			fault.Keys, fault.IsUnset = at.child(key, nil).keys, true
			faults = append(faults, fault)
		}
	}
	return faults
}

// checkEntry checks one key of a map, and its value.
func (v *validation) checkEntry(keywords map[string]any, key string, value any, outer place) []Fault {
	at := outer.child(key, value)
	properties, patterns := tableOf(keywords["properties"]), tableOf(keywords["patternProperties"])
	own, isListed := properties[key]
	faults := v.check(own, at)
	if !v.affords(len(patterns)) {
		return faults
	}
	for _, pattern := range sortedKeys(patterns) {
		matches, isKnown := v.matches(pattern, key)
		isListed = isListed || matches || !isKnown
		if matches {
			faults = append(faults, v.check(patterns[pattern], at)...)
		}
	}
	others := keywords["additionalProperties"]
	var says string
	switch {
	case !isListed && others == false:
		says = "additional properties '" + key + "' not allowed"
	case v.check(keywords["propertyNames"], place{key, at.keys}) != nil:
		says = "invalid propertyName '" + key + "'"
	case !isListed:
		return v.check(others, at)
	}
	if says == "" || !v.affords(len(properties)) {
		return faults
	}
	fault := outer.fault("is not allowed", says)
	fault.Keys, fault.IsOfKey, fault.Allowed = at.keys, true, sortedKeys(properties)
	return append(faults, fault)
}

func (v *validation) checkList(keywords map[string]any, list []any, at place) []Fault {
	if !v.affords(len(list)) {
		return nil
	}
	faults := checkSize(keywords, "Items", len(list), "items", at)
	// The earlier drafts list the schemas of the first items under `items`.
	first, others := listOf(keywords["items"]), keywords["additionalItems"]
	if first == nil {
		others = keywords["items"]
	}
	if first == nil && !v.isOld {
		first = listOf(keywords["prefixItems"])
	}
	seen := map[string]bool{}
	isContained := keywords["contains"] == nil
	for i, item := range list {
		own, schema := at.child(strconv.Itoa(i), item), others
		if i < len(first) {
			schema = first[i]
		}
		faults = append(faults, v.check(schema, own)...)
		isContained = isContained || v.check(keywords["contains"], own) == nil
		if keywords["uniqueItems"] != true {
			continue
		}
		text := v.canonical(item)
		if seen[text] && v.affords(0) {
			fault := at.fault("repeats an earlier item", "items at … are equal")
			fault.Keys = own.keys
			faults = append(faults, fault)
		}
		seen[text] = true
	}
	switch {
	case keywords["minContains"] != nil || keywords["maxContains"] != nil:
		v.leaveOut("`minContains` and `maxContains`")
	case !isContained:
		fault := at.fault("lacks an item that it must contain", "no items match contains schema")
		fault.IsUnset = len(list) == 0
		faults = append(faults, fault)
	}
	return faults
}
