package shell

import "mvdan.cc/sh/v3/syntax"

// multiplies reports whether a function starts two copies of itself at once, as a fork bomb does.
func (w *walker) multiplies(function *syntax.FuncDecl) bool {
	isItself := func(s *syntax.Stmt) bool {
		call, isCall := s.Cmd.(*syntax.CallExpr)
		return isCall && len(call.Args) > 0 && call.Args[0].Lit() == function.Name.Value
	}
	inBackground, isPiped := 0, false
	syntax.Walk(function.Body, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Stmt:
			if n.Background && isItself(n) {
				inBackground++
			}
		case *syntax.BinaryCmd:
			isPiped = isPiped || isPipe(n) && isItself(n.X) && isItself(n.Y)
		case *syntax.FuncDecl, *syntax.CallExpr:
			return false
		}
		return w.spend(0)
	})
	return isPiped || inBackground > 1
}
