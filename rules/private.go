package rules

import (
	"errors"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/ruledef"
)

// ownSuffix sets an operator's list apart from the private built-in one of the same name.
const ownSuffix = ".own"

// privateLists returns the names of the built-in lists that are not declared public.
func privateLists(builtin []file) map[string]bool {
	private := map[string]bool{}
	for _, f := range builtin {
		for name := range f.Lists {
			private[name] = true
		}
	}
	for _, f := range builtin {
		for _, name := range f.PublicLists {
			delete(private, name.Text)
		}
	}
	return private
}

// keepApart lets an operator's files neither use nor add to a private list. A
// list of theirs with such a name is renamed, so that a new built-in list never
// changes what their rules mean.
func keepApart(theirs []file, private map[string]bool) error {
	if len(theirs) == 0 {
		return nil
	}
	r := renamer{private: private, own: map[string]bool{}, reference: regexp.MustCompile(`"[^"]*"|[@$][\w.-]+`)}
	for _, f := range theirs {
		for _, name := range slices.Collect(maps.Keys(f.Lists)) {
			if private[name] {
				r.own[name], f.Lists[name+ownSuffix] = true, f.Lists[name]
				delete(f.Lists, name)
			}
		}
	}
	for i := range theirs {
		r.walk(reflect.ValueOf(&theirs[i]).Elem(), ruledef.Source{}, false)
	}
	return errors.Join(r.faults...)
}

// renamer rewrites the references to lists in parsed rule files.
type renamer struct {
	private, own map[string]bool
	// reference also matches quoted text, in which "@" is punctuation.
	reference *regexp.Regexp
	faults    []error
}

// walk visits every pattern below a value. At is the nearest place that is known.
func (r *renamer) walk(value reflect.Value, at ruledef.Source, inPattern bool) {
	switch value.Type() {
	case reflect.TypeFor[ruledef.Source]():
		return
	case reflect.TypeFor[ruledef.Pattern](), reflect.TypeFor[ruledef.Patterns](), reflect.TypeFor[[]string]():
		inPattern = true
	}
	switch value.Kind() {
	case reflect.String:
		if inPattern {
			value.SetString(r.rename(value.String(), at))
		}
	case reflect.Pointer:
		if !value.IsNil() {
			r.walk(value.Elem(), at, inPattern)
		}
	case reflect.Slice:
		for i := range value.Len() {
			r.walk(value.Index(i), at, inPattern)
		}
	case reflect.Map:
		for _, element := range value.Seq2() {
			// Only a slice in a map can be changed in place, and only slices hold patterns there.
			if element.Kind() == reflect.Slice {
				r.walk(element, at, inPattern)
			}
		}
	case reflect.Struct:
		for i := range value.NumField() {
			if source, ok := reflect.TypeAssert[ruledef.Source](value.Field(i)); ok {
				at = source
			}
			r.walk(value.Field(i), at, inPattern)
		}
	}
}

func (r *renamer) rename(pattern string, at ruledef.Source) string {
	return r.reference.ReplaceAllStringFunc(pattern, func(reference string) string {
		switch name := reference[1:]; {
		case strings.HasPrefix(reference, `"`) || !r.private[name]:
		case r.own[name]:
			return reference + ownSuffix
		default:
			r.faults = append(r.faults, at.Errorf("the built-in list %q is private; define a list of your own", name))
		}
		return reference
	})
}
