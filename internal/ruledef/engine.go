package ruledef

import "unicode"

//go:generate go run -trimpath -tags dev ../dev/engine

// EngineVersion is part of a rule set's digest, so that every marker goes stale when
// the same rules could give other findings. The toolchain brings the Unicode tables.
const EngineVersion = sourceDigest + " " + unicode.Version
