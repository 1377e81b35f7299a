package control

import (
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/shell"
	"github.com/borrowscan/borrowscan/internal/wildcard"
	"github.com/borrowscan/borrowscan/scanner/internal/control/document"
	"github.com/borrowscan/borrowscan/scanner/internal/domain"
)

// valueTest is a compiled selector of keys.
type valueTest struct {
	keys           keys
	is, remoteHost wildcard.Set
	secrets        secrets
	with, unless   []condition
	// off is set when the selector asks for false by name, which is otherwise not in effect.
	off bool
	// homes is set to ask for a namesake: a recipient that has the name of the secret's owner, but not its domain.
	homes *domain.Homes
}

func (c *compiler) valueTest(def *ruledef.Control) *valueTest {
	var homes *domain.Homes
	if def.Namesake {
		homes = domain.NewHomes(c.Definitions)
	}
	return &valueTest{
		c.keys(def.Keys), c.set(def.Is), c.set(def.RemoteHost), c.secrets(def.ForeignSecret),
		compileAll(def.With, c.condition), compileAll(def.Unless, c.condition), slices.Contains(def.Is, "false"), homes,
	}
}

// matches returns the values that pass the test.
func (t *valueTest) matches(v view) (found []*document.Node) {
	for _, n := range v.Nodes {
		if v.has(n, t.keys) && (n.InEffect() || t.off) && t.holds(n) {
			found = append(found, n)
		}
	}
	for _, condition := range t.with {
		found = condition.keep(v, found, true)
	}
	for _, condition := range t.unless {
		found = condition.keep(v, found, false)
	}
	return found
}

func (f *file) judgeValues(s *selector, v view) {
	reported := map[*document.Node]bool{}
	for _, n := range s.values().matches(v) {
		// A list of fifty permissions is one thing to look at.
		if !reported[n.Parent] {
			f.hit(s.rule, n.Start, n.End, describe(n, s.Is == nil))
		}
		reported[n.Parent] = n.Parent.Kind == document.List
	}
}

// describe returns a key and its value, or with whole set, all the values of its list.
func describe(n *document.Node, whole bool) string {
	named, values := n, []string{n.Value[:min(len(n.Value), maxExcerpt)]}
	for named.Name == "" && named.Parent != nil {
		named = named.Parent
	}
	if whole && n.Parent.Kind == document.List {
		values = scalars(n.Parent)
	}
	if strings.HasPrefix(named.Name, "@") {
		return values[0]
	}
	return named.Name[:min(len(named.Name), maxExcerpt)] + ": " + strings.Join(values, ", ")
}

// scalars returns every value below a node.
func scalars(n *document.Node) (values []string) {
	if n.Kind == document.Scalar {
		return []string{n.Value}
	}
	for _, child := range n.Children {
		values = append(values, scalars(child)...)
	}
	return values
}

func (t *valueTest) holds(n *document.Node) bool {
	if !isOneOf(n, t.is) {
		return false
	}
	if !t.remoteHost.Empty() {
		host := shell.Host(strings.TrimSpace(n.Value))
		if host == "" || strings.HasPrefix(host, "$") || shell.IsLoopback(host) || !t.remoteHost.Match(host) {
			return false
		}
	}
	if t.secrets == nil {
		return true
	}
	named := t.secrets.namedIn(n.Value, true)
	if named == nil {
		return false
	}
	server, host := recipient(n)
	if shell.IsLoopback(host) {
		return false
	}
	isForeign := named.foreignTo([]string{server + " " + host})
	if t.homes != nil {
		return !isForeign && host != "" && !strings.HasPrefix(host, "$") && named.leavesOwnDomain(t.homes, host)
	}
	return isForeign
}

func isOneOf(n *document.Node, values wildcard.Set) bool {
	return values.Empty() || values.Match(strings.ToLower(strings.ReplaceAll(strings.Trim(n.Value, " \t"), `\`, "/")))
}

// maxNeighbours bounds the search for the address beside a value.
const maxNeighbours = 32

// recipient returns the name of the server whose entry holds n, and its host if it has an address.
func recipient(n *document.Node) (server, host string) {
	for entry := n.Parent; entry != nil; entry = entry.Parent {
		for _, sibling := range entry.Children[:min(len(entry.Children), maxNeighbours)] {
			if address := sibling.Value[:min(len(sibling.Value), maxExcerpt)]; strings.Contains(address, "://") {
				return entry.Key, shell.Host(address)
			}
		}
	}
	return n.Key, ""
}

// condition is a compiled ruledef.Condition.
type condition struct {
	keys, follow, label keys
	is, has, within     wildcard.Set
}

func (c *compiler) condition(def *ruledef.Condition) condition {
	return condition{c.keys(def.Keys), c.keys(def.Follow), c.keys(def.Label), c.set(def.Is), c.set(def.Has), c.set(def.Within)}
}

// keep returns the nodes for which the condition is as wanted.
func (c condition) keep(v view, nodes []*document.Node, wanted bool) []*document.Node {
	if len(nodes) == 0 {
		return nil
	}
	met := map[*document.Node]bool{}
	for _, n := range v.Nodes[1:] {
		if c.holds(v, n) {
			met[c.scope(v, n)] = true
		}
	}
	c.spread(v, met)
	return slices.DeleteFunc(nodes, func(n *document.Node) bool {
		// A value outside every scope is shared by them, like the default shell of tasks.
		scope := c.scope(v, n)
		return (met[scope] || met[nil] || scope == nil && len(met) > 0) != wanted
	})
}

func (c condition) holds(v view, n *document.Node) bool {
	if c.has.Empty() {
		return n.InEffect() && v.has(n, c.keys) && isOneOf(n, c.is)
	}
	return v.has(n, c.keys) && isOneOf(n, c.has) || v.has(n.Parent, c.keys) && c.has.Match(strings.ToLower(n.Name))
}

// scope returns the object that the condition looks within for n, or nil for the whole file.
func (c condition) scope(v view, n *document.Node) (outermost *document.Node) {
	for ; n.Parent != nil && !v.Garbled && !c.within.Empty(); n = n.Parent {
		if n.Kind == document.Object && v.has(n, keys{exact: c.within}) {
			outermost = n
		}
	}
	return outermost
}

// spread extends met along the references between scopes.
func (c condition) spread(v view, met map[*document.Node]bool) {
	if c.follow.exact.Empty() {
		return
	}
	labelled, references := map[string][]*document.Node{}, map[*document.Node][]string{}
	for _, n := range v.find(c.label) {
		labelled[n.Value] = append(labelled[n.Value], c.scope(v, n))
	}
	for _, n := range v.Nodes {
		if n.Kind == document.Object && v.has(n, keys{exact: c.label.exact}) {
			name := n.Name[strings.IndexByte(n.Name, '.')+1:]
			labelled[name] = append(labelled[name], c.scope(v, n))
		}
	}
	for _, n := range v.find(c.follow) {
		scope := c.scope(v, n)
		references[scope] = append(references[scope], n.Value)
	}
	var pending []*document.Node
	for scope := range met {
		pending = append(pending, scope)
	}
	for i := 0; i < len(pending); i++ {
		for _, label := range references[pending[i]] {
			for _, scope := range labelled[label] {
				if !met[scope] {
					met[scope], pending = true, append(pending, scope)
				}
			}
			delete(labelled, label)
		}
	}
}
