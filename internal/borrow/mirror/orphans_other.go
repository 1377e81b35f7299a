//go:build !unix

package mirror

import "context"

// fenceOffOrphans does nothing where children inherit no locks.
func fenceOffOrphans(context.Context, string, func()) (lift func()) { return func() {} }
